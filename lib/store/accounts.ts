import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

// All but `apiTokens` have the shape that Better Auth asks for.

const TIME = { mode: "timestamp_ms" } as const;
const BOOLEAN = { mode: "boolean" } as const;
const common = {
  id: text("id").primaryKey(),
  createdAt: integer("created_at", TIME).notNull(),
  updatedAt: integer("updated_at", TIME).notNull(),
};

export const users = sqliteTable("users", {
  ...common,
  name: text("name").notNull(),
  email: text("email").notNull(),
  emailVerified: integer("email_verified", BOOLEAN).notNull(),
  image: text("image"),
  admin: integer("admin", BOOLEAN).notNull().default(false),
  active: integer("active", BOOLEAN).notNull().default(true),
});

export const sessions = sqliteTable("sessions", {
  ...common,
  userId: text("user_id").notNull(),
  token: text("token").notNull(),
  ipAddress: text("ip_address"),
  userAgent: text("user_agent"),
  expiresAt: integer("expires_at", TIME).notNull(),
});

export const credentials = sqliteTable("credentials", {
  ...common,
  userId: text("user_id").notNull(),
  accountId: text("account_id").notNull(),
  providerId: text("provider_id").notNull(),
  password: text("password"),
  accessToken: text("access_token"),
  refreshToken: text("refresh_token"),
  idToken: text("id_token"),
  scope: text("scope"),
  accessTokenExpiresAt: integer("access_token_expires_at", TIME),
  refreshTokenExpiresAt: integer("refresh_token_expires_at", TIME),
});

export const verifications = sqliteTable("verifications", {
  ...common,
  identifier: text("identifier").notNull(),
  value: text("value").notNull(),
  expiresAt: integer("expires_at", TIME).notNull(),
});

export const apiTokens = sqliteTable("api_tokens", {
  id: text("id").primaryKey(),
  userId: text("user_id").notNull(),
  name: text("name").notNull(),
  digest: text("digest").notNull(),
  createdAt: integer("created_at").notNull(),
});
