/** A first-in, first-out queue. It is a linked list, as shifting a long array would copy it. */
export class Queue<Item extends { next: Item | undefined }> {
  first: Item | undefined;
  #last: Item | undefined;

  push(item: Item): void {
    if (this.#last) this.#last.next = item;
    else this.first = item;
    this.#last = item;
  }

  shift(): Item | undefined {
    const item = this.first;
    if (!item) return undefined;
    this.first = item.next;
    item.next = undefined;
    if (!this.first) this.#last = undefined;
    return item;
  }
}
