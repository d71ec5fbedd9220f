/** Builds the page from nodes and text. Nothing is ever parsed as markup, so typed text stays text. */

export function byId<Type extends Element = HTMLElement>(id: string): Type {
  const found = document.querySelector<Type>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(id: string, text: string): void {
  byId(id).textContent = text;
}

export function onSubmit(id: string, action: () => unknown): void {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus on the button. */
export function setEnabled(id: string, enabled: boolean): void {
  byId(id).ariaDisabled = `${!enabled}`;
}

export function onPress(id: string, action: () => unknown): void {
  const button = byId(id);
  button.addEventListener('click', () => button.ariaDisabled === 'true' || action());
}

export type Verdict = readonly [tone: 'good' | 'warn' | 'bad' | 'idle', title: string, why: string];

export function showVerdict(box: Element, [tone, title, why]: Verdict): void {
  box.className = `verdict ${tone}`;
  box.replaceChildren(element('strong', {}, title), ' ', why);
}
