// Requests from the teacher's pages that need no socket.

const STOPPED = "The course is not answering. If its window has been closed, start it again, and then try again here.";

/** Ask the server for some JSON, with a POST if there are `fields`. It throws an error whose message is for the teacher. */
export async function askServer(address, fields) {
  // With no referrer at all, some browsers would not say that a POST comes from our own page.
  const options = fields && { method: "POST", body: new URLSearchParams(fields), referrerPolicy: "same-origin" };
  const response = await fetch(address, options).catch(() => null);
  if (!response) throw new Error(STOPPED);
  if (response.ok) return response.json();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Error(page.querySelector("p")?.textContent ?? STOPPED);
}
