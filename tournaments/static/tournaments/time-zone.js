// Lets an organiser give the start by their own clock. Without this the form says, and means, UTC.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) {
  document.querySelector("[name=time_zone]").value = zone;
  const help = document.querySelector("#id_starts_at_helptext");
  help.textContent = help.textContent.replace("UTC", `${zone.replaceAll("_", " ")} time`);
}
