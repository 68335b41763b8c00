// Lets an organiser give the start by their own clock. Without this the form says, and means, UTC.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) {
  document.querySelector("[name=time_zone]").value = zone;
  document.querySelector("#zone-name").textContent = zone.replaceAll("_", " ");
}
