if (!window.jasocialListens) {
  window.jasocialListens = true;
  // A link to another view would load the page anew, and lose the draft with the session.
  document.addEventListener("click", (click) => {
    const link = click.target.closest(".jasocial a[href^='?']");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    history.pushState(null, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  });
  // A box sends its text when it loses the focus, and Back would remove it before that. The text
  // may go out with the old address, so the new one is announced again.
  addEventListener("popstate", () => {
    if (!document.activeElement.matches("textarea")) return;
    document.activeElement.blur();
    setTimeout(() => dispatchEvent(new PopStateEvent("popstate")), 250);
  });
}
