import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { parseTheme, THEME_COOKIE } from "@/components/shell/theme";
import { StyleNonce } from "@/components/ui/style-nonce";
import { ToastTray } from "@/components/ui/toast";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Watchbill", template: "%s · Watchbill" },
  description: "Mission control for a team of AI coding agents.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body>
        <QueryProvider>{children}</QueryProvider>
        <ToastTray />
        <StyleNonce />
      </body>
    </html>
  );
}
