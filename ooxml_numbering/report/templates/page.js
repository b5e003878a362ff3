"use strict";
const filters = document.getElementById("filters");

function ticked(name) {
  return new Set([...filters.querySelectorAll(`input[name=${name}]:checked`)].map((box) => box.value));
}

function applyFilters() {
  const severities = ticked("severity");
  const types = ticked("type");
  let shown = 0;
  let total = 0;
  for (const file of document.querySelectorAll(".file")) {
    const shownBefore = shown;
    for (const finding of file.querySelectorAll(".finding")) {
      finding.hidden = !(severities.has(finding.dataset.severity) && types.has(finding.dataset.type));
      shown += finding.hidden ? 0 : 1;
      total += 1;
    }
    // No filter hides what could not be read or judged.
    file.hidden = shown === shownBefore && !file.querySelector(".remark");
    document.getElementById(`row-${file.id}`)?.toggleAttribute("hidden", file.hidden);
  }
  document.getElementById("shown").textContent = shown === total ? "" : `Showing ${shown} of ${total} findings.`;
}

if (filters) {
  filters.hidden = false;
  filters.addEventListener("change", applyFilters);
  for (const button of filters.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      for (const box of filters.querySelectorAll("input[name=type]")) box.checked = button.value === "all";
      applyFilters();
    });
  }
}
