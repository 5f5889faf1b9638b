"""What a person does to a widget in the browser, and what they can see of it."""

SEEN = """(element) => {
    const box = element.getBoundingClientRect();
    let { left, top, right, bottom } = new DOMRect(0, 0, innerWidth, innerHeight);
    for (let at = element.parentElement; !at.matches("body, :has(:fullscreen)"); at = at.parentElement) {
        if (getComputedStyle(at).overflow === "visible") continue;
        const clip = at.getBoundingClientRect();
        [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
        [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
    }
    const inside = box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
    return inside && box.width > 0 && element.scrollWidth <= Math.ceil(box.width) + 1;
}"""
SMALLEST_TEXT = """(root) => {
    const sizes = [];
    for (const walk = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walk.nextNode(); ) {
        const parent = walk.currentNode.parentElement;
        if (!walk.currentNode.data.trim() || !parent.checkVisibility()) continue;
        sizes.push(parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1));
    }
    return Math.min(...sizes);
}"""


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def press(widget, name):
    button(widget, name).click()


def double_click(target, gap, counted=True):
    """Two clicks at one spot, `gap` ms apart. A system counts them as a pair only if they are close enough for it."""
    target.click()
    target.page.wait_for_timeout(gap)
    target.page.mouse.down(click_count=2 if counted else 1)
    target.page.mouse.up(click_count=2 if counted else 1)


def bring_into_view(widget):
    widget.evaluate("(element) => element.scrollIntoView()")


def wholly_seen(parts):
    """Whether there are some, and each is inside the viewport and every pane round it."""
    return parts.count() > 0 and all(part.evaluate(SEEN) for part in parts.all())


def smallest_text(widget):
    """In pixels on the screen, a diagram's labels too."""
    return widget.evaluate(SMALLEST_TEXT)
