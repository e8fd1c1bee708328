-- dlproxy's own tables in format 1, after ddl and three loads. Never update it.
CREATE TABLE src.item (id int NOT NULL PRIMARY KEY, n int);

CREATE TABLE src.price (id int, n int, changed timestamp, seq int, op char(1));

DO $$BEGIN IF to_regnamespace('"psa"') IS NULL THEN CREATE SCHEMA "psa"; END IF; END$$;

CREATE TABLE "psa"."item" (
  "id" integer NOT NULL,
  "n" integer NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("id", "inscription_timestamp", "inscription_record_id")
);

DO $$BEGIN IF to_regnamespace('"lda"') IS NULL THEN CREATE SCHEMA "lda"; END IF; END$$;

CREATE TABLE "lda"."item" (
  "id" integer NOT NULL,
  "n" integer NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL
);

CREATE TABLE "psa"."price" (
  "id" integer NOT NULL,
  "n" integer NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("id", "source_timestamp", "inscription_timestamp", "inscription_record_id")
);

DO $$BEGIN IF to_regnamespace('"dlproxy"') IS NULL THEN CREATE SCHEMA "dlproxy"; END IF; END$$;

DO $$BEGIN IF to_regclass('"dlproxy"."load_id"') IS NULL THEN CREATE SEQUENCE "dlproxy"."load_id"; GRANT USAGE ON SEQUENCE "dlproxy"."load_id" TO PUBLIC; END IF; END$$;

CREATE TABLE IF NOT EXISTS "dlproxy"."format_version" (
  "version" int NULL
);

INSERT INTO "dlproxy"."format_version" (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM "dlproxy"."format_version");

CREATE TABLE IF NOT EXISTS "dlproxy"."load_log" (
  "load_id" bigint NOT NULL,
  "run_id" varchar(400) NULL,
  "object" varchar(400) NULL,
  "procedure" varchar(400) NULL,
  "status" varchar(400) NULL,
  "started_at" timestamp NULL,
  "ended_at" timestamp NULL,
  "inscription_timestamp" timestamp NULL,
  "new_rows" bigint NULL,
  "changed_rows" bigint NULL,
  "deleted_rows" bigint NULL,
  "login" varchar(400) NULL,
  "error_code" int NULL,
  "error" varchar(4000) NULL,
  "detail" varchar(4000) NULL,
  "table_name" varchar(400) NOT NULL,
  "inscribed_rows" bigint NULL,
  "newest_inscription" timestamp NULL,
  PRIMARY KEY ("table_name", "load_id")
);

CREATE TABLE IF NOT EXISTS "dlproxy"."landed_item_97f433d7_1f1b" (
  "id" integer NULL,
  "n" integer NULL,
  "inscription_timestamp" timestamp NULL,
  "inscription_record_id" bigint NULL,
  "source_timestamp" timestamp NULL,
  "change_data_indicator" varchar(1) NULL,
  "audit_trail_id" bigint NULL,
  "checksum" bytea NULL,
  "dlproxy_stored_by" bigint NULL,
  "dlproxy_deleted_by" bigint NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
);

CREATE TABLE IF NOT EXISTS "dlproxy"."feed_price_28f8b7db_cac8" (
  "id" integer NULL,
  "dlproxy_moment" timestamp NULL,
  "dlproxy_sequence_5191965d" integer NULL,
  "dlproxy_deleted" int NULL,
  "dlproxy_anchor" timestamp NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
);

INSERT INTO dlproxy.feed_price_28f8b7db_cac8 VALUES
  (1, '2024-01-03 00:00:00', 2, 0, '2024-01-01 00:00:00', 3, 1, 2, NULL),
  (2, '2024-01-03 00:00:00', 3, 1, NULL, 3, 1, 1, NULL);

INSERT INTO dlproxy.landed_item_97f433d7_1f1b VALUES
  (1, 1, '2024-01-01 00:00:00', 1, '2024-01-01 00:00:00', 'C', 1, decode('aa87c703545924713497311ce072ef29', 'hex'), 1, 2, 1, 2, 1, 2),
  (1, 2, '2024-01-02 00:00:00', 1, '2024-01-02 00:00:00', 'C', 2, decode('4fad899616b805e30ad87fffcc3a541b', 'hex'), 2, NULL, 2, 2, 1, NULL),
  (2, 1, '2024-01-01 00:00:00', 2, '2024-01-01 00:00:00', 'C', 1, decode('5bba8b8b5e361f0f6249b69f706d9cf2', 'hex'), 1, 2, 1, 2, 2, 2),
  (2, 2, '2024-01-02 00:00:00', 2, '2024-01-02 00:00:00', 'C', 2, decode('34fe61c06c9fde645b6939a040215a3f', 'hex'), 2, NULL, 2, 2, 2, NULL),
  (3, 1, '2024-01-01 00:00:00', 3, '2024-01-01 00:00:00', 'C', 1, decode('6138ac0e483b6542a32acd4a28c4c4ee', 'hex'), 1, 2, 1, 2, 3, 2);

INSERT INTO dlproxy.load_log VALUES
  (1, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:54:56.975324', '2027-01-05 15:54:57.045993', '2024-01-01 00:00:00', 3, 0, 0, 'postgres', NULL, NULL, NULL, 'psa.item', 3, '2024-01-01 00:00:00'),
  (2, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:54:57.084502', '2027-01-05 15:54:57.132773', '2024-01-02 00:00:00', 0, 2, 0, 'postgres', NULL, NULL, NULL, 'psa.item', 2, '2024-01-02 00:00:00'),
  (3, NULL, 'price', 'LOAD', 'done', '2027-01-05 15:54:57.172806', '2027-01-05 15:54:57.213007', '2024-01-04 00:00:00', 1, 0, 0, 'postgres', NULL, NULL, NULL, 'psa.price', 1, '2024-01-04 00:00:00');

INSERT INTO lda.item VALUES
  (1, 2, '2024-01-02 00:00:00', 1, '2024-01-02 00:00:00', 'C', 2, decode('4fad899616b805e30ad87fffcc3a541b', 'hex')),
  (2, 2, '2024-01-02 00:00:00', 2, '2024-01-02 00:00:00', 'C', 2, decode('34fe61c06c9fde645b6939a040215a3f', 'hex'));

INSERT INTO psa.item VALUES
  (1, 1, '2024-01-01 00:00:00', 1, '2024-01-01 00:00:00', 'C', 1, decode('aa87c703545924713497311ce072ef29', 'hex')),
  (1, 2, '2024-01-02 00:00:00', 1, '2024-01-02 00:00:00', 'C', 2, decode('4fad899616b805e30ad87fffcc3a541b', 'hex')),
  (2, 1, '2024-01-01 00:00:00', 2, '2024-01-01 00:00:00', 'C', 1, decode('5bba8b8b5e361f0f6249b69f706d9cf2', 'hex')),
  (2, 2, '2024-01-02 00:00:00', 2, '2024-01-02 00:00:00', 'C', 2, decode('34fe61c06c9fde645b6939a040215a3f', 'hex')),
  (3, 1, '2024-01-01 00:00:00', 3, '2024-01-01 00:00:00', 'C', 1, decode('6138ac0e483b6542a32acd4a28c4c4ee', 'hex'));

INSERT INTO psa.price VALUES
  (1, 1, '2024-01-04 00:00:00', 1, '2024-01-01 00:00:00', 'C', 3, decode('aa87c703545924713497311ce072ef29', 'hex'));

INSERT INTO src.item VALUES
  (1, 2),
  (2, 2),
  (3, 1);

SELECT nextval('dlproxy.load_id');

SELECT nextval('dlproxy.load_id');

SELECT nextval('dlproxy.load_id')
