-- dlproxy's own tables in format 1, after ddl and three loads. Never update it.
CREATE TABLE src.item (id int NOT NULL PRIMARY KEY, n int);

CREATE TABLE src.price (id int, n int, changed datetime2, seq int, op char(1));

IF SCHEMA_ID(N'psa') IS NULL EXEC(N'CREATE SCHEMA [psa]');

CREATE TABLE [psa].[item] (
  [id] int NOT NULL,
  [n] int NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([id], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

IF SCHEMA_ID(N'lda') IS NULL EXEC(N'CREATE SCHEMA [lda]');

CREATE TABLE [lda].[item] (
  [id] int NOT NULL,
  [n] int NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL
);

CREATE TABLE [psa].[price] (
  [id] int NOT NULL,
  [n] int NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([id], [SOURCE_TIMESTAMP], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

IF SCHEMA_ID(N'dlproxy') IS NULL EXEC(N'CREATE SCHEMA [dlproxy]');

IF OBJECT_ID(N'[dlproxy].[load_id]') IS NULL CREATE SEQUENCE [dlproxy].[load_id] AS bigint START WITH 1;

IF OBJECT_ID(N'[dlproxy].[format_version]') IS NULL CREATE TABLE [dlproxy].[format_version] (
  [version] int NULL
);

INSERT INTO [dlproxy].[format_version] (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM [dlproxy].[format_version]);

IF OBJECT_ID(N'[dlproxy].[load_log]') IS NULL CREATE TABLE [dlproxy].[load_log] (
  [load_id] bigint NOT NULL,
  [run_id] nvarchar(400) NULL,
  [object] nvarchar(400) NULL,
  [procedure] nvarchar(400) NULL,
  [status] nvarchar(400) NULL,
  [started_at] datetime2(7) NULL,
  [ended_at] datetime2(7) NULL,
  [inscription_timestamp] datetime2(7) NULL,
  [new_rows] bigint NULL,
  [changed_rows] bigint NULL,
  [deleted_rows] bigint NULL,
  [login] nvarchar(400) NULL,
  [error_code] int NULL,
  [error] nvarchar(4000) NULL,
  [detail] nvarchar(4000) NULL,
  [table_name] nvarchar(400) NOT NULL,
  [inscribed_rows] bigint NULL,
  [newest_inscription] datetime2(7) NULL,
  PRIMARY KEY ([table_name], [load_id])
);

IF OBJECT_ID(N'[dlproxy].[landed_item_97f433d7_1f1b]') IS NULL CREATE TABLE [dlproxy].[landed_item_97f433d7_1f1b] (
  [id] int NULL,
  [n] int NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NULL,
  [INSCRIPTION_RECORD_ID] bigint NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NULL,
  [AUDIT_TRAIL_ID] bigint NULL,
  [CHECKSUM] binary(16) NULL,
  [dlproxy_stored_by] bigint NULL,
  [dlproxy_deleted_by] bigint NULL,
  [dlproxy_added_by] bigint NULL,
  [dlproxy_batch] int NULL,
  [dlproxy_number] bigint NULL,
  [dlproxy_removed_by] bigint NULL
);

IF OBJECT_ID(N'[dlproxy].[feed_price_28f8b7db_cac8]') IS NULL CREATE TABLE [dlproxy].[feed_price_28f8b7db_cac8] (
  [id] int NULL,
  [dlproxy_moment] datetime2(7) NULL,
  [dlproxy_sequence_5191965d] int NULL,
  [dlproxy_deleted] int NULL,
  [dlproxy_anchor] datetime2(7) NULL,
  [dlproxy_added_by] bigint NULL,
  [dlproxy_batch] int NULL,
  [dlproxy_number] bigint NULL,
  [dlproxy_removed_by] bigint NULL
);

INSERT INTO dlproxy.feed_price_28f8b7db_cac8 VALUES
  (1, '2024-01-03 00:00:00.0000000', 2, 0, '2024-01-01 00:00:00.0000000', 3, 1, 2, NULL),
  (2, '2024-01-03 00:00:00.0000000', 3, 1, NULL, 3, 1, 1, NULL);

INSERT INTO dlproxy.landed_item_97f433d7_1f1b VALUES
  (1, 1, '2024-01-01 00:00:00.0000000', 1, '2024-01-01 00:00:00.0000000', 'C', 1, 0xaa87c703545924713497311ce072ef29, 1, 2, 1, 2, 1, 2),
  (1, 2, '2024-01-02 00:00:00.0000000', 1, '2024-01-02 00:00:00.0000000', 'C', 2, 0x4fad899616b805e30ad87fffcc3a541b, 2, NULL, 2, 2, 1, NULL),
  (2, 1, '2024-01-01 00:00:00.0000000', 2, '2024-01-01 00:00:00.0000000', 'C', 1, 0x5bba8b8b5e361f0f6249b69f706d9cf2, 1, 2, 1, 2, 2, 2),
  (2, 2, '2024-01-02 00:00:00.0000000', 2, '2024-01-02 00:00:00.0000000', 'C', 2, 0x34fe61c06c9fde645b6939a040215a3f, 2, NULL, 2, 2, 2, NULL),
  (3, 1, '2024-01-01 00:00:00.0000000', 3, '2024-01-01 00:00:00.0000000', 'C', 1, 0x6138ac0e483b6542a32acd4a28c4c4ee, 1, 2, 1, 2, 3, 2);

INSERT INTO dlproxy.load_log VALUES
  (1, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:55:16.1046540', '2027-01-05 15:55:25.5069520', '2024-01-01 00:00:00.0000000', 3, 0, 0, 'sa', NULL, NULL, NULL, 'psa.item', 3, '2024-01-01 00:00:00.0000000'),
  (2, NULL, 'item', 'LOAD', 'done', '2027-01-05 15:55:25.8294810', '2027-01-05 15:55:25.9547650', '2024-01-02 00:00:00.0000000', 0, 2, 0, 'sa', NULL, NULL, NULL, 'psa.item', 2, '2024-01-02 00:00:00.0000000'),
  (3, NULL, 'price', 'LOAD', 'done', '2027-01-05 15:55:26.1794480', '2027-01-05 15:55:33.6148610', '2024-01-04 00:00:00.0000000', 1, 0, 0, 'sa', NULL, NULL, NULL, 'psa.price', 1, '2024-01-04 00:00:00.0000000');

INSERT INTO lda.item VALUES
  (1, 2, '2024-01-02 00:00:00.0000000', 1, '2024-01-02 00:00:00.0000000', 'C', 2, 0x4fad899616b805e30ad87fffcc3a541b),
  (2, 2, '2024-01-02 00:00:00.0000000', 2, '2024-01-02 00:00:00.0000000', 'C', 2, 0x34fe61c06c9fde645b6939a040215a3f);

INSERT INTO psa.item VALUES
  (1, 1, '2024-01-01 00:00:00.0000000', 1, '2024-01-01 00:00:00.0000000', 'C', 1, 0xaa87c703545924713497311ce072ef29),
  (1, 2, '2024-01-02 00:00:00.0000000', 1, '2024-01-02 00:00:00.0000000', 'C', 2, 0x4fad899616b805e30ad87fffcc3a541b),
  (2, 1, '2024-01-01 00:00:00.0000000', 2, '2024-01-01 00:00:00.0000000', 'C', 1, 0x5bba8b8b5e361f0f6249b69f706d9cf2),
  (2, 2, '2024-01-02 00:00:00.0000000', 2, '2024-01-02 00:00:00.0000000', 'C', 2, 0x34fe61c06c9fde645b6939a040215a3f),
  (3, 1, '2024-01-01 00:00:00.0000000', 3, '2024-01-01 00:00:00.0000000', 'C', 1, 0x6138ac0e483b6542a32acd4a28c4c4ee);

INSERT INTO psa.price VALUES
  (1, 1, '2024-01-04 00:00:00.0000000', 1, '2024-01-01 00:00:00.0000000', 'C', 3, 0xaa87c703545924713497311ce072ef29);

INSERT INTO src.item VALUES
  (1, 2),
  (2, 2),
  (3, 1);

SELECT NEXT VALUE FOR dlproxy.load_id;

SELECT NEXT VALUE FOR dlproxy.load_id;

SELECT NEXT VALUE FOR dlproxy.load_id
