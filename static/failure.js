// What takes the page's place when its module fails. It needs nothing of the module.

/** A text box takes seconds to lay out more. The buttons give all of the text. */
const MAX_SHOWN_LENGTH = 500_000;

/** Where the module tells the place in its memory of a text of which the input box holds only a part. */
const WHOLE_TEXT = "wholeText";

let hasFailed = false;

export function showCrash(cause) {
  showFailure("gfxlens has stopped", cause);
}

export function showFailure(headline, cause) {
  // What follows the first failure is only its consequence.
  if (hasFailed) return;
  hasFailed = true;
  console.error(`${headline}: ${cause}`);
  const text = userText();
  const panel = document.getElementById("failure").content.cloneNode(true);
  const part = (name) => panel.querySelector(`[data-part=${name}]`);
  part("headline").textContent = headline;
  part("cause").textContent = cause;
  part("input").hidden = !text;
  part("text").value = text.slice(0, MAX_SHOWN_LENGTH);
  part("cut").hidden = text.length <= MAX_SHOWN_LENGTH;
  part("save").href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  part("reload").addEventListener("click", () => location.reload());
  document.body.replaceChildren(panel);
}

/** The input box's text, or else what this entry of the history keeps, or else the link's. */
function userText() {
  const box = document.getElementById("code");
  const kept = [history.state].flat().at(-1);
  const [memory, start, length] = box?.[WHOLE_TEXT] ?? [];
  const whole = memory && new TextDecoder().decode(new Uint8Array(memory.buffer, start, length));
  return whole || box?.value || (typeof kept === "string" ? kept : textOfLink());
}

function textOfLink() {
  const link = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const isWhole = !link.has("z") && !link.has("hex.2");
  const bytes = link.get("hex")?.replace(/..(?=.)/g, "$& ");
  return (isWhole && (link.get("text") ?? link.get("asm") ?? bytes)) || (location.hash && location.href);
}
