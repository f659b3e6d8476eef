if (!window.jasocialReviews) {
  window.jasocialReviews = true;
  document.addEventListener("keydown", (press) => {
    const comment = document.querySelector("[class*=st-key-comment-] input");
    // Japanese input also ends a conversion with Enter.
    if (press.isComposing || press.keyCode === 229) return;
    if (press.key === "/" && comment && !press.target.matches("input, textarea")) {
      press.preventDefault();
      comment.focus();
    }
    // The rating keys are dead while a box has the focus.
    const box = press.target.closest("[class*=st-key-comment-], [class*=st-key-rater-]");
    if (press.key === "Enter" && box) setTimeout(() => press.target.blur());
  }, true);
}
