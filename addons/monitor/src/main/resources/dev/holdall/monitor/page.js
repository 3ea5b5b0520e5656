"use strict";

// Fetches this page again and again, and swaps the parts that differ, so that selection and scrolling stay elsewhere.
async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = fresh.title;
  if (document.querySelector("article").id !== fresh.querySelector("article").id) {
    document.querySelector("article").replaceWith(fresh.querySelector("article").cloneNode(true));
  }
  const parts = fresh.querySelectorAll("[data-part]");
  document.querySelectorAll("[data-part]").forEach((part, i) => {
    // A link that is swapped between press and release loses its click.
    if (part.innerHTML !== parts[i].innerHTML && !part.matches(":active")) {
      part.replaceChildren(...parts[i].childNodes);
    }
  });
}

async function follow() {
  try {
    if (!document.hidden) await refresh();
    document.body.classList.remove("ended");
  } catch {
    document.body.classList.add("ended");
  }
  setTimeout(follow, document.body.classList.contains("ended") ? 3000 : 400);
}

setTimeout(follow, 400);
