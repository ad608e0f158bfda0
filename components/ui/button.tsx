import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-ink bg-ink text-surface hover:opacity-85",
  secondary: "border-line-strong bg-surface text-ink hover:bg-subtle",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink",
  danger: "border-red/40 bg-surface text-red hover:bg-red-soft",
};
const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs", md: "h-8 gap-1.5 px-3 text-sm" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

function classes({ variant = "secondary", size = "md" }: Look, className?: string): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md border font-medium transition-colors disabled:cursor-not-allowed disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

export function Button({
  variant,
  size,
  icon,
  busy,
  className,
  children,
  disabled,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={classes({ variant, size }, className)}
      disabled={disabled || busy}
      {...rest}
    >
      {Icon && <Icon aria-hidden className={clsx("size-3.5", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={classes({ variant, size }, className)} {...rest}>
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
    </Link>
  );
}
