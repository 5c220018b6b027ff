// What a person has chosen, kept by the browser so that it lasts through a reload.

const NAME = "jvmspec step";

/** @type {Settings} */
export const settings = {
  grain: "instruction",
  tab: "objects",
  sizes: {},
  maximized: null,
  history: [],
  opened: {},
  ...JSON.parse(localStorage.getItem(NAME) ?? "{}"),
};

/** @param {Partial<Settings>} changes */
export function remember(changes) {
  localStorage.setItem(NAME, JSON.stringify(Object.assign(settings, changes)));
}
