-- dlproxy's own tables in format 1, after ddl and three loads. Never update it.
CREATE TABLE src.item (id int NOT NULL PRIMARY KEY, n int);

CREATE TABLE src.price (id int, n int, changed timestamp, seq int, op char(1));

CREATE SCHEMA IF NOT EXISTS "psa";

CREATE TABLE "psa"."item" (
  "id" INTEGER NOT NULL,
  "n" INTEGER NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("id", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE SCHEMA IF NOT EXISTS "lda";

CREATE TABLE "lda"."item" (
  "id" INTEGER NOT NULL,
  "n" INTEGER NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL
);

CREATE TABLE "psa"."price" (
  "id" INTEGER NOT NULL,
  "n" INTEGER NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("id", "SOURCE_TIMESTAMP", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE SCHEMA IF NOT EXISTS "tck"."dlproxy";

CREATE SEQUENCE IF NOT EXISTS "tck"."dlproxy"."load_id";

CREATE TABLE IF NOT EXISTS "tck"."dlproxy"."format_version" (
  "version" int NULL
);

INSERT INTO "tck"."dlproxy"."format_version" (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM "tck"."dlproxy"."format_version");

CREATE TABLE IF NOT EXISTS "tck"."dlproxy"."load_log" (
  "load_id" bigint NOT NULL,
  "run_id" VARCHAR NULL,
  "object" VARCHAR NULL,
  "procedure" VARCHAR NULL,
  "status" VARCHAR NULL,
  "started_at" TIMESTAMP NULL,
  "ended_at" TIMESTAMP NULL,
  "inscription_timestamp" TIMESTAMP NULL,
  "new_rows" bigint NULL,
  "changed_rows" bigint NULL,
  "deleted_rows" bigint NULL,
  "login" VARCHAR NULL,
  "error_code" int NULL,
  "error" VARCHAR NULL,
  "detail" VARCHAR NULL,
  "table_name" VARCHAR NOT NULL,
  "inscribed_rows" bigint NULL,
  "newest_inscription" TIMESTAMP NULL,
  PRIMARY KEY ("table_name", "load_id")
);

CREATE TABLE IF NOT EXISTS "tck"."dlproxy"."landed_item_97f433d7_1f1b" (
  "id" INTEGER NULL,
  "n" INTEGER NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NULL,
  "INSCRIPTION_RECORD_ID" bigint NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NULL,
  "AUDIT_TRAIL_ID" bigint NULL,
  "CHECKSUM" BLOB NULL,
  "dlproxy_stored_by" bigint NULL,
  "dlproxy_deleted_by" bigint NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
);

CREATE TABLE IF NOT EXISTS "tck"."dlproxy"."feed_price_28f8b7db_cac8" (
  "id" INTEGER NULL,
  "dlproxy_moment" TIMESTAMP NULL,
  "dlproxy_sequence_5191965d" INTEGER NULL,
  "dlproxy_deleted" int NULL,
  "dlproxy_anchor" TIMESTAMP NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
);

INSERT INTO dlproxy.feed_price_28f8b7db_cac8 VALUES
  (1, '2024-01-03 00:00:00.0', 2, 0, '2024-01-01 00:00:00.0', 3, 1, 2, NULL),
  (2, '2024-01-03 00:00:00.0', 3, 1, NULL, 3, 1, 1, NULL);

INSERT INTO dlproxy.landed_item_97f433d7_1f1b VALUES
  (1, 1, '2024-01-01 00:00:00.0', 1, '2024-01-01 00:00:00.0', 'C', 1, unhex('aa87c703545924713497311ce072ef29'), 1, 2, 1, 2, 2, 2),
  (1, 2, '2024-01-02 00:00:00.0', 1, '2024-01-02 00:00:00.0', 'C', 2, unhex('4fad899616b805e30ad87fffcc3a541b'), 2, NULL, 2, 2, 1, NULL),
  (2, 1, '2024-01-01 00:00:00.0', 2, '2024-01-01 00:00:00.0', 'C', 1, unhex('5bba8b8b5e361f0f6249b69f706d9cf2'), 1, 2, 1, 2, 3, 2),
  (2, 2, '2024-01-02 00:00:00.0', 2, '2024-01-02 00:00:00.0', 'C', 2, unhex('34fe61c06c9fde645b6939a040215a3f'), 2, NULL, 2, 2, 2, NULL),
  (3, 1, '2024-01-01 00:00:00.0', 3, '2024-01-01 00:00:00.0', 'C', 1, unhex('6138ac0e483b6542a32acd4a28c4c4ee'), 1, 2, 1, 2, 1, 2);

INSERT INTO dlproxy.load_log VALUES
  (1, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:54:55.46205', '2027-01-05 15:54:55.65705', '2024-01-01 00:00:00.0', 3, 0, 0, 'duckdb', NULL, NULL, NULL, 'psa.item', 3, '2024-01-01 00:00:00.0'),
  (2, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:54:55.716738', '2027-01-05 15:54:55.822738', '2024-01-02 00:00:00.0', 0, 2, 0, 'duckdb', NULL, NULL, NULL, 'psa.item', 2, '2024-01-02 00:00:00.0'),
  (3, NULL, 'price', 'LOAD', 'done', '2027-01-05 15:54:55.871322', '2027-01-05 15:54:55.930322', '2024-01-04 00:00:00.0', 1, 0, 0, 'duckdb', NULL, NULL, NULL, 'psa.price', 1, '2024-01-04 00:00:00.0');

INSERT INTO lda.item VALUES
  (1, 2, '2024-01-02 00:00:00.0', 1, '2024-01-02 00:00:00.0', 'C', 2, unhex('4fad899616b805e30ad87fffcc3a541b')),
  (2, 2, '2024-01-02 00:00:00.0', 2, '2024-01-02 00:00:00.0', 'C', 2, unhex('34fe61c06c9fde645b6939a040215a3f'));

INSERT INTO psa.item VALUES
  (1, 1, '2024-01-01 00:00:00.0', 1, '2024-01-01 00:00:00.0', 'C', 1, unhex('aa87c703545924713497311ce072ef29')),
  (1, 2, '2024-01-02 00:00:00.0', 1, '2024-01-02 00:00:00.0', 'C', 2, unhex('4fad899616b805e30ad87fffcc3a541b')),
  (2, 1, '2024-01-01 00:00:00.0', 2, '2024-01-01 00:00:00.0', 'C', 1, unhex('5bba8b8b5e361f0f6249b69f706d9cf2')),
  (2, 2, '2024-01-02 00:00:00.0', 2, '2024-01-02 00:00:00.0', 'C', 2, unhex('34fe61c06c9fde645b6939a040215a3f')),
  (3, 1, '2024-01-01 00:00:00.0', 3, '2024-01-01 00:00:00.0', 'C', 1, unhex('6138ac0e483b6542a32acd4a28c4c4ee'));

INSERT INTO psa.price VALUES
  (1, 1, '2024-01-04 00:00:00.0', 1, '2024-01-01 00:00:00.0', 'C', 3, unhex('aa87c703545924713497311ce072ef29'));

INSERT INTO src.item VALUES
  (1, 2),
  (2, 2),
  (3, 1);

SELECT nextval('dlproxy.load_id');

SELECT nextval('dlproxy.load_id');

SELECT nextval('dlproxy.load_id')
