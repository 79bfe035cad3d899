// How numbers, times and statuses are put.

export const STATUS = {
  pass: "Passed",
  partial: "Partly",
  fail: "Failed",
  blocked: "Blocked",
  review: "Waiting",
  error: "Grader error",
};

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;
export const plain = (title) => title.replaceAll("`", "");
export const signed = (points) => String(points).replace("-", "\u2212");

export function worth(item) {
  if (item.worth < 0) return `up to ${-item.worth} off`;
  return counted(item.worth, item.bonus ? "bonus point" : "point");
}

export const when = (time) =>
  new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function size(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
