// The other view of a rendered file: its source, or its plain text.

import { leaving } from "./actions.js";
import { get } from "./api.js";
import { isMarking, state } from "./state.js";

export const sourceLabel = () => state.file?.blocks[0].source;
export const blocksOnShow = () => (state.file?.showsSource ? state.file.source : state.file?.blocks);

/** Whether the lines that comments and findings refer to are on show. */
export const showsLines = () => !!blocksOnShow()?.some((block) => block.kind === "code" && !block.unnumbered);

export async function switchView() {
  const { file } = state;
  if (!sourceLabel()) return;
  file.source ??= await get(`${file.route}/source`);
  file.showsSource = !file.showsSource;
}

export const toggleSource = leaving(() => isMarking() && switchView());
