"use strict";
// A question with more prompts than this shows each one only when those before it are right.
const AT_ONCE = 4;

// FNV-1a, as in sheets.rs.
const fingerprint = (text) =>
  [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0;

// For each kind of prompt: the items that the student gave, and the words for a wrong one.
const kinds = {
  numbers: {
    read(prompt) {
      const text = prompt.querySelector("input").value.normalize("NFKC").replace(/[−–]/g, "-");
      // Where one number is asked for, a comma or a space can only set off thousands.
      const joined = prompt.dataset.prints.includes(" ") ? text : text.replace(/(\d)[,\s](?=\d{3}\b)/g, "$1");
      return joined.match(/-?\d+(\.\d+)?/g)?.map((number) => String(+number)) ?? [];
    },
    mistake(place, given, count) {
      if (place >= given.length) return "So far it is right, but more numbers follow.";
      if (place >= count) return `It should end before the ${given[place]}.`;
      return given.length === 1 ? `It is not ${given[0]}.` : `Number ${place + 1} is not ${given[place]}.`;
    },
  },
  move: {
    read: (prompt) => [...(prompt.querySelector("input").value.toUpperCase().match(/\b\d*[ABC]+\b/g) ?? []).join("").replace(/\d/g, "")],
    mistake(place, given) {
      if (given.length !== 2) return "Give two pegs, such as B to A.";
      return place === 0 ? `The disk does not come from ${given[0]}.` : `The disk does not go to ${given[1]}.`;
    },
  },
  leaves: {
    read: (prompt) => [...prompt.querySelectorAll("input")].map((box) => String(box.checked)),
    mistake: (leaf, given) =>
      given[leaf] === "true"
        ? `Leaf ${leaf} is visited, because no node above it has cut off yet.`
        : `Leaf ${leaf} is pruned. Look at α and β in the nodes above it.`,
  },
  choice: {
    read: (prompt) => [prompt.querySelector("select").selectedIndex - 1].filter((index) => index >= 0),
    mistake: () => "Compare what the leaves cost with what the first call costs.",
  },
};

// Marks the prompts that are right, up to the first that is not, and says what is wrong there.
function check(form, id) {
  const prompts = [...form.querySelectorAll("li")];
  for (const prompt of prompts) prompt.className = "";
  for (const [index, prompt] of prompts.entries()) {
    const { read, mistake } = kinds[prompt.dataset.kind];
    const [given, prints] = [read(prompt), prompt.dataset.prints.split(" ")];
    prompt.hidden = false;
    if (given.length === 0) {
      prompt.querySelector("input, select").focus();
      return `${index > 0 ? "Right so far. " : ""}Now answer part ${index + 1}.`;
    }
    let place = given.findIndex((item, at) => fingerprint(`${item} ${at} ${index} ${id}`) !== +prints[at]);
    if (place < 0 && given.length < prints.length) place = given.length;
    prompt.className = place < 0 ? "right" : "wrong";
    if (place >= 0) return `The first mistake is in part ${index + 1}. ${mistake(place, given, prints.length)}`;
  }
  return "Everything is right.";
}

for (const form of document.forms) {
  const [section, prompts] = [form.closest("section"), form.querySelectorAll("li")];
  form.hidden = false;
  prompts.forEach((prompt, index) => (prompt.hidden = index > 0 && prompts.length > AT_ONCE));
  form.onsubmit = (event) => {
    event.preventDefault();
    form.querySelector("output").value = check(form, section.id);
  };
  const boxes = form.querySelectorAll("[type=checkbox]");
  section.querySelectorAll(".leaf").forEach((leaf, number) => {
    leaf.classList.add("markable");
    leaf.onclick = () => boxes[number].click();
    boxes[number].onchange = () => leaf.classList.toggle("marked", boxes[number].checked);
  });
}
