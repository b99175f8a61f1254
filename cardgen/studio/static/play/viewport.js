// Panning and zooming a table by mouse, wheel, one or two fingers, or calls. Lengths are in squares of the grid.

const SMALLEST = 8,
  LARGEST = 220,
  LARGEST_FITTED = 104; // pixels to a square
const MARGIN = 1.25;
const DRAG_PIXELS = 7;

export class Viewport {
  centre = [1, 0.5];
  scale = LARGEST_FITTED;
  #following = true; // keep the whole table in view, until the user takes over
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

  setBounds(bounds) {
    this.#bounds = bounds;
    this.#update(true);
  }

  fit() {
    this.#following = true;
    this.#update(true);
  }

  pan(across, down, glide = true) {
    this.centre = [this.centre[0] + across, this.centre[1] + down];
    this.#following = false;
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
    const beyond = [this.frame.clientWidth, this.frame.clientHeight].map((pixels, axis) => {
      const offset = point[axis] - this.centre[axis];
      return Math.sign(offset) * Math.max(0, Math.abs(offset) - Math.max(0, pixels / 2 / this.scale - 1));
    });
    this.centre = this.centre.map((value, axis) => value + beyond[axis]);
    this.#place(true);
  }

  #update(glide) {
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (this.#following && width) {
      const [left, top, right, bottom] = this.#bounds;
      const fitting = Math.min(width / (right - left + 2 * MARGIN), height / (bottom - top + 2 * MARGIN));
      this.centre = [(left + right) / 2, (top + bottom) / 2];
      this.scale = Math.max(SMALLEST, Math.min(LARGEST_FITTED, fitting));
    }
    this.#place(glide);
  }

  #place(glide) {
    const { clientWidth: width, clientHeight: height } = this.frame;
    const [x, y] = [width / 2 - this.centre[0] * this.scale, height / 2 - this.centre[1] * this.scale];
    this.world.classList.toggle("glide", glide);
    this.world.style.transform = `translate(${x}px, ${y}px) scale(${this.scale})`;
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
