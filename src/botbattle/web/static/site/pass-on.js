// A platform's answer comes from another site, without our cookies. Sent again from here, it has them.

document.querySelector("form")?.submit();
