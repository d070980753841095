//! A sort for lists that are short or nearly in order, in very little code.

/// It is stable. On a long list in no order it takes quadratic time, so use `tiny_sort` for those.
pub(crate) fn insertion_sort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut at in 1..items.len() {
        while at > 0 && key(&items[at - 1]) > key(&items[at]) {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}
