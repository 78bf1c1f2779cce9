// In another site's frame, browsers keep no login. If they block this window too, the link is left.

const link = document.querySelector("a[target]");
const opened = open(link.href);
if (opened) {
  opened.opener = null;
  link.parentElement.hidden = true;
  document.querySelector("[data-opened]").hidden = false;
}
