// `vitrine:sdk` in card.html is the official app SDK.
const { App, applyDocumentTheme, applyHostStyleVariables } = ExtApps;
const app = new App({ name: "weather", version: "1.0" });

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function dayButton({ date, sky, low, high }) {
  const { locale } = app.getHostContext();
  const weekday = new Date(date).toLocaleDateString(locale, { weekday: "short", timeZone: "UTC" });
  const range = element("span", "range", element("b", "", `${high}°`), ` ${low}°`);
  return element("button", "", weekday, element("span", `sky ${sky}`, sky), range);
}

function hourBar(degrees, index, all) {
  const bar = element("span", "bar");
  bar.style.height = `${8 + (degrees - Math.min(...all)) * 5}px`;
  return element("li", "", `${degrees}°`, bar, element("small", "", `${index * 3}:00`));
}

app.ontoolresult = ({ structuredContent, content, _meta }) => {
  document.querySelector("h1").textContent = structuredContent?.city ?? content[0].text;
  const buttons = (structuredContent?.days ?? []).map(dayButton);
  const choose = (day) => {
    for (const button of buttons) button.ariaPressed = button === buttons[day];
    // A host may strip `_meta`. The days are then still shown.
    document.getElementById("hours").replaceChildren(...(_meta?.hours?.[day] ?? []).map(hourBar));
  };
  for (const [day, button] of buttons.entries()) button.onclick = () => choose(day);
  document.getElementById("days").replaceChildren(...buttons);
  choose(0);
};

function dress({ theme, styles }) {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

app.onhostcontextchanged = dress;
await app.connect();
dress(app.getHostContext());
