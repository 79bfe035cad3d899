// Talks to the server. Every address is relative, since the page's own holds the token.

import { state } from "./state.js";

export class Unreachable extends Error {}

async function request(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response || response.status === 403) {
    throw new Unreachable("The server cannot be reached.");
  }
  const body = await response.json().catch(() => ({ error: "playgrade broke. Its terminal says why." }));
  if (!response.ok) throw Object.assign(new Error(body.error), { status: response.status });
  return body;
}

export const withMode = (address, query = {}) => `${address}?${new URLSearchParams({ ...query, blind: +state.blind })}`;

export const get = (route, query) => request(withMode(`api/${route}`, query));

export const post = (route, body, headers = {}) =>
  request(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify({ ...body, marker: state.marker }),
  });

/** Posts a change, and asks once more if no answer comes. The server makes it once, and repeats its answer. */
export function postChange(route, body) {
  const headers = { "Idempotency-Key": crypto.randomUUID() };
  const send = () => post(route, body, headers);
  return send().catch((error) => (error instanceof Unreachable ? send() : Promise.reject(error)));
}

/** A request that got no answer may still have arrived. */
export const notDone = (error, done) => (error instanceof Unreachable ? `may not have been ${done}` : `was not ${done}`);
