// What the page itself shows: the cover while the game loads or after it fails, and banners over the game.
// All text is set as text, since some of it comes from links and from files' names.

/** A button's label, and what it does. */
export type Choice = [string, () => void];

export const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

function buttons(choices: Choice[]): HTMLButtonElement[] {
  return choices.map(([textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick }));
}

/** `share` is from 0 to 1. */
export function showProgress(share: number, status: string): void {
  element<HTMLProgressElement>("progress").value = share;
  element("status").textContent = status;
}

export function liftCover(): void {
  element("cover").classList.add("lifted");
  element("game").focus();
}

export function showFailure(headline: string, cause: string, choices: Choice[]): void {
  element("cover").classList.remove("lifted");
  element("progress").hidden = true;
  element("lead").textContent = headline;
  element("status").textContent = cause.charAt(0).toUpperCase() + cause.slice(1);
  element("choices").replaceChildren(...buttons(choices));
  element("choices").querySelector("button")?.focus();
}

const banners = new Map<string, HTMLElement>();

/** It stays until it is closed, and replaces any other about the same `topic`. */
export function showBanner(topic: string, text: string, choices: Choice[] = []): void {
  const banner = document.createElement("div");
  banner.append(Object.assign(document.createElement("span"), { textContent: text }), ...buttons([...choices, ["Close", () => hideBanner(topic)]]));
  // A button must not keep the keyboard from the game.
  banner.onclick = ({ target }) => target instanceof HTMLButtonElement && element("game").focus();
  hideBanner(topic);
  banners.set(topic, banner);
  element("banners").append(banner);
}

export function hideBanner(topic: string): void {
  banners.get(topic)?.remove();
  banners.delete(topic);
}
