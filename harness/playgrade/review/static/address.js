// Keeps the place in the address, for reloads and for the browser's Back and Forward.

import { open, show } from "./actions.js";
import { isChanging } from "./seen.js";
import { isMarking, state } from "./state.js";

let isFollowing = true; // the address changed first, so the history has its entry already

/** Runs after each action. Places that were only passed through get no entry. */
export function updateAddress() {
  if (isChanging()) return;
  const place = isMarking() ? `#${state.view}/${state.detail.key}/${state.itemId}` : `#${state.view}`;
  if (place !== location.hash) history[isFollowing ? "replaceState" : "pushState"](null, "", place);
  sessionStorage.setItem("place", place); // for the way back from the page of similar hand-ins
  isFollowing = false;
}

export function goToAddress(views) {
  const [view, key, itemId] = location.hash.slice(1).split("/");
  isFollowing = true;
  if (!isMarking(view)) return show(view in views ? view : "overview");
  return key && itemId ? open(key, itemId, view) : show(view);
}
