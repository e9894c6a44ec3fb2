import { Menu, SearchX } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { signedIn } from "../api/http.ts";
import { ConversationPage } from "../conversation/ConversationPage.tsx";
import { RunPage } from "../conversation/RunPage.tsx";
import { Welcome } from "../conversation/Welcome.tsx";
import { Launcher } from "../launcher/Launcher.tsx";
import { AuditPage } from "../pages/AuditPage.tsx";
import { ServersPage } from "../pages/ServersPage.tsx";
import { conversations } from "../state/catalog.ts";
import { serverIsAway } from "../state/connection.ts";
import { openConversation, route } from "../state/navigation.ts";
import { Empty, IconButton, Spinner } from "../ui/parts.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { SignIn } from "./SignIn.tsx";
import "./shell.css";

export function App() {
  return signedIn.value ? <Shell /> : <SignIn />;
}

function Shell() {
  const [menu, setMenu] = useState(false);
  const title = pageTitle();
  useEffect(() => {
    document.title = title ? `${title} · Vitrine` : "Vitrine";
  }, [title]);
  return (
    <div class={menu ? "shell menu-open" : "shell"}>
      <Sidebar onNavigate={() => setMenu(false)} />
      <button type="button" class="scrim" aria-label="Close menu" onClick={() => setMenu(false)} />
      <main>
        <div class="top-bar">
          <IconButton icon={Menu} label="Menu" aria-expanded={menu} onClick={() => setMenu(true)} />
          <strong class="clipped">{title ?? "Vitrine"}</strong>
        </div>
        {serverIsAway.value && (
          <div class="away" role="status">
            <Spinner />
            Vitrine is not answering. Trying to reconnect…
          </div>
        )}
        <CurrentPage />
      </main>
      <Launcher />
    </div>
  );
}

function pageTitle(): string | undefined {
  const now = route.value;
  if (now.page === "servers") return "Servers";
  if (now.page === "audit") return "Audit";
  return conversations.value.find(({ id }) => id === openConversation.value?.id)?.title;
}

function CurrentPage() {
  const now = route.value;
  const conversation = openConversation.value;
  if (conversation) return <ConversationPage key={conversation} conversation={conversation} />;
  switch (now.page) {
    case "home":
      return <Welcome />;
    case "run":
      return <RunPage key={now} link={now} />;
    case "servers":
      return <ServersPage />;
    case "audit":
      return <AuditPage />;
    default:
      return (
        <Empty icon={SearchX} title="There is no such page">
          <a href="/">See all tools</a>
        </Empty>
      );
  }
}
