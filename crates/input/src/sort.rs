//! A sort that costs the page a few bytes for each use, where the standard one costs kilobytes.

/// A stable sort for lists that are short or nearly in order. On others it takes quadratic time.
pub(crate) fn insertion_sort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut at in 1..items.len() {
        while at > 0 && key(&items[at - 1]) > key(&items[at]) {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}
