// A student's page: links that lead to an open card or to a line of code, and printing with all of it open.
"use strict";
{
  // The ids of cases and lines have a slash, and those of exercises have none.
  function reveal() {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (!target?.id.includes("/")) return;
    for (const details of target.querySelectorAll(":scope > details")) details.open = true;
    for (let around = target; around; around = around.parentElement) {
      if (around.localName === "details") around.open = true;
    }
    target.scrollIntoView({ block: target.dataset.n ? "center" : "start" });
  }

  // Makes each "Main.java, line 9" in `text` a link to that line.
  function linkIn(text, section) {
    for (const source of section.querySelectorAll(".source")) {
      const lead = `${source.dataset.path}, line `;
      const start = text.data.indexOf(lead);
      const number = start < 0 ? null : text.data.slice(start + lead.length).match(/^\d+(?!\d|, on an)/)?.[0];
      const line = number && source.querySelector(`[data-n="${number}"]`);
      if (!line) continue;
      line.id = `${section.id}/${source.dataset.path}:${number}`;
      const place = text.splitText(start);
      const rest = place.splitText(lead.length + number.length);
      const link = Object.assign(document.createElement("a"), { href: `#${encodeURIComponent(line.id)}` });
      place.replaceWith(link);
      link.append(place);
      return linkIn(rest, section);
    }
  }

  // The desk calls it again when it has replaced the remarks.
  window.linkPlaces = () => {
    for (const element of document.querySelectorAll(".message, .message span, .remarks dd")) {
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      for (const text of texts) linkIn(text, element.closest("section"));
    }
  };

  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("details:not([open], .same)")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => opened.forEach((details) => (details.open = false)));
  addEventListener("hashchange", reveal);
  addEventListener("DOMContentLoaded", reveal);
  window.linkPlaces();
}
