// Tells a form the browser's time zone, and names it in any help text that would otherwise say UTC.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of zone ? document.querySelectorAll('input[type="hidden"][name="time_zone"]') : []) {
  field.value = zone;
  for (const time of field.form.querySelectorAll('input[type="datetime-local"]')) {
    const help = document.getElementById(`${time.id}_helptext`);
    if (help) help.textContent = help.textContent.replace("UTC", `${zone.replaceAll("_", " ")} time`);
  }
}
