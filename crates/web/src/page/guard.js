// Shows an error if the page's other scripts never start. This script comes first, since the rest
// may be missing, and keeps to old syntax, since the rest may be too new for the browser.

(function () {
  const PATIENCE_MILLISECONDS = 5000;
  const notice = document.createElement("p");
  notice.className = "problem";
  notice.setAttribute("role", "alert");

  let problem = "This page is incomplete. Load or download it again.";
  addEventListener("error", function (event) {
    problem = "This page is damaged, or needs a newer browser (" + event.message + ").";
  });
  // A connection that breaks raises no event, and so looks just like a slow one.
  const timer = setTimeout(function () {
    notice.textContent = "This page is still incomplete. If it does not start, load it again.";
    (document.body || document.documentElement).prepend(notice);
  }, PATIENCE_MILLISECONDS);

  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "complete") return;
    clearTimeout(timer);
    if (document.body.dataset.started) return notice.remove();
    notice.textContent = problem;
    document.body.textContent = "";
    document.body.append(notice);
  });
})();
