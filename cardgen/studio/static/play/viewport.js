// Panning and zooming a table by mouse, wheel, one or two fingers, or calls. Lengths are in squares of the grid.

// Scales, in pixels to a square.
const SMALLEST = 8;
const READABLE = 34;
const LARGEST_FITTED = 104;
const LARGEST = 220;
const MARGIN = 1.25;
const DRAG_PIXELS = 7;

export class Viewport {
  centre = [1, 0.5];
  scale = LARGEST_FITTED;
  #leastScale = READABLE; // the table is kept in view down to this scale, or null once the user has taken over
  #bounds = [0, 0, 2, 1];
  #pointers = new Map();
  #dragged = false;

  /** `listener` has onHover(point or null) and onTap(point, pointerType). */
  attach(frame, listener) {
    this.frame = frame;
    this.world = frame.querySelector(".world");
    new ResizeObserver(() => this.#update(false)).observe(frame);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.onpointerdown = (event) => this.#press(event);
    frame.onpointermove = (event) => this.#move(event, listener);
    frame.onpointerup = (event) => this.#release(event, listener);
    frame.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    frame.onpointerleave = () => listener.onHover?.(null);
  }

  /** Show a new state of the table, and keep its last card and closed sets in view. */
  show({ bounds, newest, sets }) {
    this.#bounds = bounds;
    this.#update(true);
    for (const { centre } of [...sets, newest].filter(Boolean)) this.reveal(centre);
  }

  /** Show as much of the table as stays readable. */
  follow() {
    this.#leastScale = READABLE;
    this.#update(true);
  }

  /** Show all of the table, however small. */
  fit() {
    this.#leastScale = SMALLEST;
    this.#update(true);
  }

  pan(across, down, glide = true) {
    this.centre = [this.centre[0] + across, this.centre[1] + down];
    this.#leastScale = null;
    this.#update(glide);
  }

  /** The point `about` stays where it is on the screen. */
  zoom(factor, about = this.centre, glide = true) {
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    const shift = 1 - this.scale / scale;
    this.scale = scale;
    this.pan((about[0] - this.centre[0]) * shift, (about[1] - this.centre[1]) * shift, glide);
  }

  /** Pan just enough to bring a card with this centre into view. */
  reveal(point) {
    if (!this.frame.clientWidth) return;
    const beyond = [this.frame.clientWidth, this.frame.clientHeight].map((pixels, axis) => {
      const offset = point[axis] - this.centre[axis];
      return Math.sign(offset) * Math.max(0, Math.abs(offset) - Math.max(0, pixels / 2 / this.scale - MARGIN));
    });
    this.centre = this.centre.map((value, axis) => value + beyond[axis]);
    this.#place(true);
  }

  #update(glide) {
    const size = [this.frame.clientWidth, this.frame.clientHeight];
    if (this.#leastScale && size[0]) {
      const spans = size.map((_, axis) => [this.#bounds[axis] - MARGIN, this.#bounds[axis + 2] + MARGIN]);
      const fitting = Math.min(...spans.map(([low, high], axis) => size[axis] / (high - low)));
      this.scale = Math.max(this.#leastScale, Math.min(LARGEST_FITTED, fitting));
      this.centre = spans.map(([low, high], axis) => {
        const half = Math.min(size[axis] / this.scale, high - low) / 2;
        return Math.max(low + half, Math.min(high - half, this.centre[axis]));
      });
    }
    this.#place(glide);
  }

  #place(glide) {
    const [width, height] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    const [x, y] = [this.centre[0] - width / 2, this.centre[1] - height / 2];
    this.world.classList.toggle("glide", glide);
    this.world.style.transform = `scale(${this.scale}) translate(${-x}px, ${-y}px)`;
    const [left, top, right, bottom] = this.#bounds;
    const overview = this.frame.parentNode?.querySelector(".overview");
    overview?.classList.toggle("needed", left < x || top < y || right > x + width || bottom > y + height);
    for (const [name, value] of Object.entries({ x, y, width, height })) overview?.lastChild.setAttribute(name, value);
  }

  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.world.getScreenCTM().inverse());
    return [x, y];
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), this.#pointOf(event), false);
  }

  #press(event) {
    if (event.button !== 0) return;
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    this.#dragged = this.#pointers.size > 1;
  }

  #move(event, listener) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return event.pointerType === "mouse" && listener.onHover?.(this.#pointOf(event));
    if (!this.#dragged && distance(last, event) < DRAG_PIXELS) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(distance(event, other) / (distance(last, other) || 1), this.#pointOf(other), false);
    else this.pan((last.clientX - event.clientX) / this.scale, (last.clientY - event.clientY) / this.scale, false);
  }

  #release(event, listener) {
    if (this.#pointers.delete(event.pointerId) && !this.#dragged)
      listener.onTap?.(this.#pointOf(event), event.pointerType);
  }
}

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
