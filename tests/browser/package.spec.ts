import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { root } from "../support/vitrine.ts";

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

test("the .deb and the tarball each draw the demo, outside the checkout and with no Node", async ({
  page,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-packages-"));
  try {
    const [deb, tarball] = run(join(root, "packaging/assemble"), folder).trim().split("\n");
    run("dpkg-deb", "--extract", deb, join(folder, "deb"));
    mkdirSync(join(folder, "tar"));
    run("tar", "-xzf", tarball, "-C", join(folder, "tar"), "--strip-components=1");
    expect(run("dpkg-deb", "--field", deb, "Depends")).toMatch(/libcurl4.*libsqlite3-0/);

    for (const prefix of [join(folder, "deb/usr"), join(folder, "tar")]) {
      for (const file of [
        "include/vitrine/server.hpp",
        "lib/cmake/Vitrine/VitrineConfig.cmake",
        "lib/libvitrine-sdk.so",
        "lib/systemd/system/vitrine.service",
        "share/doc/vitrine/examples/weather/main.cpp",
        "share/vitrine/config.schema.json",
      ]) {
        expect(existsSync(join(prefix, file)), file).toBe(true);
      }
      const child = spawn(join(prefix, "bin/vitrine"), ["serve", "--demo", "--port", "0"], {
        cwd: folder,
        env: { HOME: prefix, PATH: "/nowhere" },
        stdio: ["ignore", "pipe", "ignore"],
      });
      try {
        const [line] = await once(createInterface(child.stdout), "line");
        const link = new URL(line.replace("Vitrine ready: ", ""));
        link.pathname = "/run/demo/list_stock";
        await page.goto(link.href);
        await page.getByRole("button", { name: "Run", exact: true }).click();
        const screen = page.frameLocator("iframe").frameLocator("iframe");
        await expect(screen.getByRole("gridcell", { name: "Ulsan" }).first()).toBeVisible();
      } finally {
        if (child.kill()) await once(child, "close");
      }
    }

    const shared = (path) => join(folder, "tar/share", path);
    const notices = readFileSync(shared("doc/vitrine/THIRD-PARTY-NOTICES"), "utf8");
    for (const name of ["preact ", "@modelcontextprotocol/ext-apps ", "libcli11-dev"])
      expect(notices).toContain(`=\n${name}`);
    expect(run("zcat", shared("man/man1/vitrine.1.gz"))).toContain(
      ".B \\&\\-\\-since TIME\n\\&From this time on",
    );

    const complete = (line) =>
      run(
        "bash",
        "-c",
        // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's.
        'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _vitrine; echo -n "${COMPREPLY[*]}"',
        shared("bash-completion/completions/vitrine"),
        ...line.split(" "),
      );
    expect(complete("vitrine s")).toBe("serve store");
    expect(complete("vitrine serve --demo --d")).toBe("--demo --data");
    expect(complete("vitrine audit export --c")).toBe("--config --csv");
    expect(complete("vitrine serve --config --d")).toBe("");
  } finally {
    rmSync(folder, { recursive: true });
  }
});
