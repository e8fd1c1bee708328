-- As commit 3ef3f2a left a warehouse on Babelfish after ddl, two loads in UTC and an export. Never update it.
CREATE TABLE src.typed (
  id int NOT NULL,
  c_bit bit,
  c_int1 tinyint,
  c_int2 smallint,
  c_int4 int,
  c_int8 bigint,
  c_dec decimal(38,10),
  c_numeric numeric(5,0),
  c_money money,
  c_smallmoney smallmoney,
  c_real real,
  c_float float,
  c_date date,
  c_datetime datetime,
  c_smalldatetime smalldatetime,
  c_datetime2 datetime2(6),
  c_datetime2_0 datetime2(0),
  c_offset datetimeoffset(6),
  c_time time(6),
  c_nvarchar_max nvarchar(max),
  c_nvarchar nvarchar(10),
  c_varchar varchar(10),
  c_varchar_max varchar(max),
  c_char char(5),
  c_nchar nchar(5),
  c_text text,
  c_ntext ntext,
  c_binary binary(3),
  c_varbinary varbinary(max),
  c_guid uniqueidentifier,
  c_xml xml);

CREATE TABLE src.converted (
  id int NOT NULL,
  wider_int smallint,
  narrower_int bigint,
  int_to_decimal int,
  more_scale decimal(9,2),
  less_scale decimal(18,4),
  wider_float real,
  int_to_text int,
  decimal_to_text decimal(9,2),
  text_to_int nvarchar(100),
  date_to_timestamp date,
  timestamp_to_date datetime2,
  longer_text varchar(5),
  shorter_text nvarchar(max),
  padded char(5),
  into_padded varchar(5),
  uuid_to_text uniqueidentifier,
  bool_to_int bit,
  into_zoned datetime2,
  finer_time datetime,
  into_unicode varchar(5),
  money_to_decimal money);

CREATE TABLE psa.converted (
  id bigint NOT NULL,
  wider_int bigint,
  narrower_int int,
  int_to_decimal decimal(20,2),
  more_scale decimal(18,4),
  less_scale decimal(9,2),
  wider_float double precision,
  int_to_text nvarchar(100),
  decimal_to_text nvarchar(100),
  text_to_int int,
  date_to_timestamp datetime2,
  timestamp_to_date date,
  longer_text nvarchar(max),
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text nvarchar(100),
  bool_to_int int,
  into_zoned datetimeoffset,
  finer_time datetime2(6),
  into_unicode nvarchar(5),
  money_to_decimal decimal(19,4),
  inscription_timestamp datetime2 NOT NULL,
  change_data_indicator char(1) NOT NULL,
  checksum uniqueidentifier,
  PRIMARY KEY (id, inscription_timestamp));

CREATE TABLE psa.converted_vdw (
  id bigint NOT NULL,
  wider_int bigint,
  narrower_int int,
  int_to_decimal decimal(20,2),
  more_scale decimal(18,4),
  less_scale decimal(9,2),
  wider_float double precision,
  int_to_text nvarchar(100),
  decimal_to_text nvarchar(100),
  text_to_int int,
  date_to_timestamp datetime2,
  timestamp_to_date date,
  longer_text nvarchar(max),
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text nvarchar(100),
  bool_to_int int,
  into_zoned datetimeoffset,
  finer_time datetime2(6),
  into_unicode nvarchar(5),
  money_to_decimal decimal(19,4),
  inscription_timestamp datetime2 NOT NULL,
  change_data_indicator varchar(10) NOT NULL,
  record_source varchar(10) NOT NULL,
  checksum char(32),
  PRIMARY KEY (id, inscription_timestamp));

CREATE TABLE src.price (code varchar(10) NOT NULL, amount decimal(9,2), changed_at datetimeoffset NOT NULL, seq int NOT NULL, op char(1) NOT NULL);

CREATE TABLE src.sale (id int NOT NULL, code varchar(10), sold_on date);

CREATE TABLE lda.schedule (code varchar(10), station varchar(20), platform int);

CREATE TABLE [psa].[price] (
  [code] varchar(10) COLLATE bbf_unicode_cp1_ci_as NOT NULL,
  [amount] decimal(9,2) NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([code], [SOURCE_TIMESTAMP], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

CREATE TABLE [lda].[price] (
  [code] varchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [amount] decimal(9,2) NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL
);

CREATE TABLE [psa].[sale] (
  [id] int NOT NULL,
  [code] varchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [sold_on] date NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([id], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

CREATE TABLE [psa].[typed] (
  [id] int NOT NULL,
  [c_bit] bit NULL,
  [c_int1] tinyint NULL,
  [c_int2] smallint NULL,
  [c_int4] int NULL,
  [c_int8] bigint NULL,
  [c_dec] decimal(38,10) NULL,
  [c_numeric] numeric(5,0) NULL,
  [c_money] money NULL,
  [c_smallmoney] smallmoney NULL,
  [c_real] real NULL,
  [c_float] float NULL,
  [c_date] date NULL,
  [c_datetime] datetime NULL,
  [c_smalldatetime] smalldatetime NULL,
  [c_datetime2] datetime2(6) NULL,
  [c_datetime2_0] datetime2(0) NULL,
  [c_offset] datetimeoffset(6) NULL,
  [c_time] time(6) NULL,
  [c_nvarchar_max] nvarchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nvarchar] nvarchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar] varchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar_max] varchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_char] char(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nchar] nchar(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_text] text COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_ntext] ntext COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_binary] binary(3) NULL,
  [c_varbinary] varbinary(max) NULL,
  [c_guid] uniqueidentifier NULL,
  [c_xml] xml NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([id], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

CREATE TABLE [lda].[typed] (
  [id] int NULL,
  [c_bit] bit NULL,
  [c_int1] tinyint NULL,
  [c_int2] smallint NULL,
  [c_int4] int NULL,
  [c_int8] bigint NULL,
  [c_dec] decimal(38,10) NULL,
  [c_numeric] numeric(5,0) NULL,
  [c_money] money NULL,
  [c_smallmoney] smallmoney NULL,
  [c_real] real NULL,
  [c_float] float NULL,
  [c_date] date NULL,
  [c_datetime] datetime NULL,
  [c_smalldatetime] smalldatetime NULL,
  [c_datetime2] datetime2(6) NULL,
  [c_datetime2_0] datetime2(0) NULL,
  [c_offset] datetimeoffset(6) NULL,
  [c_time] time(6) NULL,
  [c_nvarchar_max] nvarchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nvarchar] nvarchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar] varchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar_max] varchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_char] char(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nchar] nchar(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_text] text COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_ntext] ntext COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_binary] binary(3) NULL,
  [c_varbinary] varbinary(max) NULL,
  [c_guid] uniqueidentifier NULL,
  [c_xml] xml NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL
);

CREATE TABLE [psa].[typed_vdw] (
  [id] int NOT NULL,
  [c_bit] bit NULL,
  [c_int1] tinyint NULL,
  [c_int2] smallint NULL,
  [c_int4] int NULL,
  [c_int8] bigint NULL,
  [c_dec] decimal(38,10) NULL,
  [c_numeric] numeric(5,0) NULL,
  [c_money] money NULL,
  [c_smallmoney] smallmoney NULL,
  [c_real] real NULL,
  [c_float] float NULL,
  [c_date] date NULL,
  [c_datetime] datetime NULL,
  [c_smalldatetime] smalldatetime NULL,
  [c_datetime2] datetime2(6) NULL,
  [c_datetime2_0] datetime2(0) NULL,
  [c_offset] datetimeoffset(6) NULL,
  [c_time] time(6) NULL,
  [c_nvarchar_max] nvarchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nvarchar] nvarchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar] varchar(10) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_varchar_max] varchar(max) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_char] char(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_nchar] nchar(5) COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_text] text COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_ntext] ntext COLLATE bbf_unicode_cp1_ci_as NULL,
  [c_binary] binary(3) NULL,
  [c_varbinary] varbinary(max) NULL,
  [c_guid] uniqueidentifier NULL,
  [c_xml] xml NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NOT NULL,
  [INSCRIPTION_RECORD_ID] bigint NOT NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NOT NULL,
  [CHANGE_DATA_INDICATOR] nvarchar(1) NOT NULL,
  [AUDIT_TRAIL_ID] bigint NOT NULL,
  [CHECKSUM] binary(16) NOT NULL,
  PRIMARY KEY ([id], [INSCRIPTION_TIMESTAMP], [INSCRIPTION_RECORD_ID])
);

CREATE TABLE [dw].[schedule] (
  [id_schedule] bigint IDENTITY NOT NULL,
  [code] varchar(10) COLLATE bbf_unicode_cp1_ci_as NOT NULL,
  [platform] int NULL,
  [station_id] bigint NULL,
  PRIMARY KEY ([id_schedule]),
  UNIQUE ([code])
);

CREATE TABLE [dw].[station] (
  [id_station] bigint IDENTITY NOT NULL,
  [name] varchar(20) COLLATE bbf_unicode_cp1_ci_as NOT NULL,
  PRIMARY KEY ([id_station]),
  UNIQUE ([name])
);

INSERT INTO src.typed VALUES
  ('1', '1', '255', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '-99999', '-922337203685477.5807', '214748.3647', '-1234.5', '0.30000000000000004', '0001-01-01', '2024-10-27T02:30:00.997', '2024-03-31T02:30:00', '2024-10-27T02:30:00.000001', '2024-03-31T02:30:00', '2024-10-27 00:45:00.500000 +00:00', '23:59:59.999999', N'O''Neil \ "é€😀"  ', ' a ', N'é ', 'x', 'ab   ', 'ab   ', 'a ', N'é ', 0x01FF20, 0x01FF20, '00112233-4455-6677-8899-AABBCCDDEEFF', '<a b="1">x</a>'),
  ('2', '0', '1', '32767', '2147483647', '9223372036854775807', '1.5000000000', '1', '1.2345', '1.5000', '0.1', '-1234.5678', '9999-12-31', '1753-01-01T00:00:00', '1900-01-01T00:00:00', '9999-12-31T23:59:59.999999', '0001-01-01T00:00:00', '2024-10-27 02:15:00.000000 +01:00', '00:00:00.000001', '', 'N/A', '', '', '     ', '     ', '', '', 0x202020, 0x20, '00000000-0000-0000-0000-000000000000', 'text'),
  ('3', '1', '0', '0', '0', '0', '0E-10', '0', '0.0000', '0.0000', '0.0', '0.001', '2024-02-29', '2024-01-01T00:00:00.003', '2079-06-06T00:00:00', '2024-01-01T00:00:00', '2024-01-01T00:00:00', '1969-12-31 23:59:59.000000 -08:00', '12:30:00.000000', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', 'a', '-', N' é   ', N' €   ', 'b', 'b', 0x5C2701, 0x5C27, 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '<c/>'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO lda.typed VALUES
  ('1', '1', '255', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '-99999', '-922337203685477.5807', '214748.3647', '-1234.5', '0.30000000000000004', '0001-01-01', '2024-10-27T02:30:00.997', '2024-03-31T02:30:00', '2024-10-27T02:30:00.000001', '2024-03-31T02:30:00', '2024-10-27 00:45:00.500000 +00:00', '23:59:59.999999', N'O''Neil \ "é€😀"  ', ' a ', N'é ', 'x', 'ab   ', 'ab   ', 'a ', N'é ', 0x01FF20, 0x01FF20, '00112233-4455-6677-8899-AABBCCDDEEFF', '<a b="1">x</a>', '2024-02-01T10:30:00.123456', '1', '2024-02-01T10:30:00.123456', 'C', '-1', 0x4FDB6C4AF48F618F4280C1A3C125EC25),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01T10:30:00.123456', '2', '2024-02-01T10:30:00.123456', 'D', '-1', 0xAEDEBC723DEB7519871E5E4803F0442D);

INSERT INTO psa.typed VALUES
  ('1', '1', '255', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '-99999', '-922337203685477.5807', '214748.3647', '-1234.5', '0.30000000000000004', '0001-01-01', '2024-10-27T02:30:00.997', '2024-03-31T02:30:00', '2024-10-27T02:30:00.000001', '2024-03-31T02:30:00', '2024-10-27 00:45:00.500000 +00:00', '23:59:59.999999', N'O''Neil \ "é€😀"  ', ' a ', N'é ', 'x', 'ab   ', 'ab   ', 'a ', N'é ', 0x01FF20, 0x01FF20, '00112233-4455-6677-8899-AABBCCDDEEFF', '<a b="1">x</a>', '2024-02-01T10:30:00.123456', '1', '2024-02-01T10:30:00.123456', 'C', '-1', 0x4FDB6C4AF48F618F4280C1A3C125EC25),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '1', '2024-01-01T00:00:00', 'C', '-1', 0x64F8A722EF46DAB4ECFE5A12D1B398AE),
  ('2', '0', '1', '32767', '2147483647', '9223372036854775807', '1.5000000000', '1', '1.2345', '1.5000', '0.1', '-1234.5678', '9999-12-31', '1753-01-01T00:00:00', '1900-01-01T00:00:00', '9999-12-31T23:59:59.999999', '0001-01-01T00:00:00', '2024-10-27 02:15:00.000000 +01:00', '00:00:00.000001', '', 'N/A', '', '', '     ', '     ', '', '', 0x202020, 0x20, '00000000-0000-0000-0000-000000000000', 'text', '2024-01-01T00:00:00', '2', '2024-01-01T00:00:00', 'C', '-1', 0xE0AD15033F29E018407B3D32ABF8C682),
  ('3', '1', '0', '0', '0', '0', '0E-10', '0', '0.0000', '0.0000', '0.0', '0.001', '2024-02-29', '2024-01-01T00:00:00.003', '2079-06-06T00:00:00', '2024-01-01T00:00:00', '2024-01-01T00:00:00', '1969-12-31 23:59:59.000000 -08:00', '12:30:00.000000', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', 'a', '-', N' é   ', N' €   ', 'b', 'b', 0x5C2701, 0x5C27, 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '<c/>', '2024-01-01T00:00:00', '3', '2024-01-01T00:00:00', 'C', '-1', 0xF07609FCF9ED625064F0556DEB5B511E),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '4', '2024-01-01T00:00:00', 'C', '-1', 0xA378A1133385EA19F70F90746F6A281C),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '5', '2024-01-01T00:00:00', 'C', '-1', 0xAEDEBC723DEB7519871E5E4803F0442D),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01T10:30:00.123456', '2', '2024-02-01T10:30:00.123456', 'D', '-1', 0xAEDEBC723DEB7519871E5E4803F0442D);

INSERT INTO psa.typed_vdw VALUES
  ('1', '1', '255', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '-99999', '-922337203685477.5807', '214748.3647', '-1234.5', '0.30000000000000004', '0001-01-01', '2024-10-27T02:30:00.997', '2024-03-31T02:30:00', '2024-10-27T02:30:00.000001', '2024-03-31T02:30:00', '2024-10-27 00:45:00.500000 +00:00', '23:59:59.999999', N'O''Neil \ "é€😀"  ', ' a ', N'é ', 'x', 'ab   ', 'ab   ', 'a ', N'é ', 0x01FF20, 0x01FF20, '00112233-4455-6677-8899-AABBCCDDEEFF', '<a b="1">x</a>', '2024-02-01T10:30:00.123456', '1', '2024-02-01T10:30:00.123456', 'C', '-1', 0x844AEB88C29817E9423C378EA169A1BF),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '1', '2024-01-01T00:00:00', 'C', '-1', 0x09D7F7247621370352981BF29E0BA1A1),
  ('2', '0', '1', '32767', '2147483647', '9223372036854775807', '1.5000000000', '1', '1.2345', '1.5000', '0.1', '-1234.5678', '9999-12-31', '1753-01-01T00:00:00', '1900-01-01T00:00:00', '9999-12-31T23:59:59.999999', '0001-01-01T00:00:00', '2024-10-27 02:15:00.000000 +01:00', '00:00:00.000001', '', 'N/A', '', '', '     ', '     ', '', '', 0x202020, 0x20, '00000000-0000-0000-0000-000000000000', 'text', '2024-01-01T00:00:00', '2', '2024-01-01T00:00:00', 'C', '-1', 0x5B92DCBC0B5EC3D5296B77CE2B2E3508),
  ('3', '1', '0', '0', '0', '0', '0E-10', '0', '0.0000', '0.0000', '0.0', '0.001', '2024-02-29', '2024-01-01T00:00:00.003', '2079-06-06T00:00:00', '2024-01-01T00:00:00', '2024-01-01T00:00:00', '1969-12-31 23:59:59.000000 -08:00', '12:30:00.000000', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', 'a', '-', N' é   ', N' €   ', 'b', 'b', 0x5C2701, 0x5C27, 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '<c/>', '2024-01-01T00:00:00', '3', '2024-01-01T00:00:00', 'C', '-1', 0x719B6865137A1C5F6361AD176BDE12E9),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '4', '2024-01-01T00:00:00', 'C', '-1', 0x8676021E9A08E1EA03D5B3B9985C326A),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', '5', '2024-01-01T00:00:00', 'C', '-1', 0x89A2B5ADB9B99F82A996AFA08DB0D069),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01T10:30:00.123456', '2', '2024-02-01T10:30:00.123456', 'D', '-1', 0x89A2B5ADB9B99F82A996AFA08DB0D069);

INSERT INTO src.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648', '-9999999.99', '1.2500', '0.1', '-1', '1.50', '1067', '1900-01-01', '1900-01-01T00:00:00', N'é ', 'ab ', 'ab   ', 'ab', '00112233-4455-6677-8899-AABBCCDDEEFF', '1', '2024-10-27T02:30:00', '2024-10-27T02:30:00.997', N'é ', '1.2345'),
  ('2', '7', '7', '7', '1.50', '1.5000', '1.5', '1067', '-7.00', '-1', '2024-02-29', '2024-02-29T00:00:00', '', '', '     ', '', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31T02:30:00', '1753-01-01T00:00:00', '', '-1.0000'),
  ('3', '0', '0', '0', '0.00', '0.0000', '0.0', '0', '0.00', '0', '2024-03-31', '2024-03-31T00:00:00', 'a', 'abcde', 'abcde', 'abcde', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '1', '2024-01-01T00:00:00', '2024-01-01T00:00:00.003', 'a', '0.0000'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO psa.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01T00:00:00', '1900-01-01', N'é ', 'ab ', 'ab   ', 'ab      ', '00112233-4455-6677-8899-AABBCCDDEEFF', '1', '2024-10-27 02:30:00.0000000 +00:00', '2024-10-27T02:30:00.997', N'é ', '1.2345', '2024-02-01T10:30:00.123456', 'C', '244AA6B7-10F4-0C14-FAAD-09B720DF978C'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'C', '30F89031-4C60-435B-581D-CF0FBEA9558F'),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29T00:00:00', '2024-02-29', '', '', '     ', '        ', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00.0000000 +00:00', '1753-01-01T00:00:00', '', '-1.0000', '2024-01-01T00:00:00', 'C', '06EE6AF3-02FE-1E02-0834-496CD48B12C6'),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0.0', '0', '0.00', '0', '2024-03-31T00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde   ', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '1', '2024-01-01 00:00:00.0000000 +00:00', '2024-01-01T00:00:00.003', 'a', '0.0000', '2024-01-01T00:00:00', 'C', '4446649C-B058-0A49-2AFF-0D1BCD7E9971'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'C', '3A21A253-21D8-BD12-0D08-226F650F5A3C'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'C', '435DD5AF-097F-EA2D-879B-0B9A833CB8CA'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01T10:30:00.123456', 'D', '435DD5AF-097F-EA2D-879B-0B9A833CB8CA');

INSERT INTO psa.converted_vdw VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01T00:00:00', '1900-01-01', N'é ', 'ab ', 'ab   ', 'ab      ', '00112233-4455-6677-8899-AABBCCDDEEFF', '1', '2024-10-27 02:30:00.0000000 +00:00', '2024-10-27T02:30:00.997', N'é ', '1.2345', '2024-02-01T10:30:00.123456', 'Change', 'CRM', N'‚¶ü²gTp''Y5­                '),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'Insert', 'CRM', N',?ô‹;æ¬úõó©Q™                '),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29T00:00:00', '2024-02-29', '', '', '     ', '        ', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00.0000000 +00:00', '1753-01-01T00:00:00', '', '-1.0000', '2024-01-01T00:00:00', 'Insert', 'CRM', N'YU+OZÏÙ(¤q‰²§ò(                '),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0.0', '0', '0.00', '0', '2024-03-31T00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde   ', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF', '1', '2024-01-01 00:00:00.0000000 +00:00', '2024-01-01T00:00:00.003', 'a', '0.0000', '2024-01-01T00:00:00', 'Insert', 'CRM', N'H¿o½EfÈÈÙ4ºÃ7?¡§                '),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'Insert', 'CRM', N'˜ð7RÐB¤-ôA!¼Tka                '),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01T00:00:00', 'Insert', 'CRM', N'êkÐ>FÂå7U«¢7–íQ                '),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01T10:30:00.123456', 'Delete', 'CRM', N'êkÐ>FÂå7U«¢7–íQ                ');

INSERT INTO src.price VALUES
  ('a', '1.00', '2023-10-29 00:45:00.0000000 +00:00', '1', 'I'),
  ('a', '2.00', '2023-10-29 01:15:00.0000000 +00:00', '1', 'U'),
  ('a', '3.00', '2024-01-10 12:00:00.0000000 +00:00', '1', 'U'),
  ('b', '5.00', '2023-12-01 10:00:00.0000000 +00:00', '1', 'I'),
  ('b', '6.00', '2023-12-01 10:00:00.0000000 +00:00', '2', 'U'),
  ('b', '6.00', '2024-01-11 12:00:00.0000000 +00:00', '1', 'D');

INSERT INTO lda.price VALUES
  ('a', '3.00', '2024-02-01T10:30:00.123456', '1', '2024-01-10T12:00:00', 'C', '-1', 0xCF44C7DCC3971938812596BF912A60A4),
  ('b', '6.00', '2024-02-01T10:30:00.123456', '2', '2024-01-11T12:00:00', 'D', '-1', 0xD0281C714DB6A543C96A9B558255356D);

INSERT INTO psa.price VALUES
  ('a', '1.00', '2024-01-01T00:00:00', '1', '2023-10-29T00:45:00', 'C', '-1', 0x3355365958B889268543CEBD8E006AD8),
  ('a', '2.00', '2024-01-01T00:00:00', '2', '2023-10-29T01:15:00', 'C', '-1', 0xCA54DDAF5971CEDE2BEF25521DB45305),
  ('a', '3.00', '2024-02-01T10:30:00.123456', '1', '2024-01-10T12:00:00', 'C', '-1', 0xCF44C7DCC3971938812596BF912A60A4),
  ('b', '6.00', '2024-01-01T00:00:00', '3', '2023-12-01T10:00:00', 'C', '-1', 0xD0281C714DB6A543C96A9B558255356D),
  ('b', '6.00', '2024-02-01T10:30:00.123456', '2', '2024-01-11T12:00:00', 'D', '-1', 0xD0281C714DB6A543C96A9B558255356D);

INSERT INTO src.sale VALUES
  ('1', 'b', '2024-01-05'),
  ('2', 'b', '2023-12-15');

INSERT INTO psa.sale VALUES
  ('1', 'a', '2023-11-01', '2024-01-01T00:00:00', '1', '2024-01-01T00:00:00', 'C', '-1', 0x23D9FCE90FA52AB1C76D482974D189BE),
  ('1', 'b', '2024-01-05', '2024-02-01T10:30:00.123456', '1', '2024-02-01T10:30:00.123456', 'C', '-1', 0x7BBAFFA470C7AF0FF95707FCC177ECE5),
  ('2', 'b', '2023-12-15', '2024-01-01T00:00:00', '2', '2024-01-01T00:00:00', 'C', '-1', 0x994FAAC5F02E9A953BF1E10FA468AB6E);

INSERT INTO lda.schedule VALUES
  ('s1', 'Delft', '1'),
  ('s2', NULL, '2'),
  ('s3', 'Gouda', NULL);

SET IDENTITY_INSERT dw.station ON;

INSERT INTO dw.station (id_station, name) VALUES
  ('1', 'UNKNOWN'),
  ('2', 'Delft'),
  ('3', 'Gouda');

SET IDENTITY_INSERT dw.station OFF;

SET IDENTITY_INSERT dw.schedule ON;

INSERT INTO dw.schedule (id_schedule, code, platform, station_id) VALUES
  ('1', 's1', '1', '2'),
  ('2', 's2', '2', '1'),
  ('3', 's3', NULL, '3');

SET IDENTITY_INSERT dw.schedule OFF;

IF SCHEMA_ID(N'dlproxy') IS NULL EXEC(N'CREATE SCHEMA [dlproxy]');;

DECLARE @definition nvarchar(max) = N'VIEW [dlproxy].[psa_current_sale] AS
/* dlproxy export edef0fc8598487d0d3046bbc */
(
  SELECT
    latest.[id],
    latest.[code],
    latest.[sold_on],
    latest.[inscription_timestamp],
    latest.[inscription_record_id],
    latest.[source_timestamp],
    latest.[change_data_indicator],
    latest.[audit_trail_id],
    latest.[checksum]
  FROM (
    SELECT psa.[id]
    FROM [psa].[sale] AS psa
    GROUP BY psa.[id]
  ) AS keys
  CROSS APPLY (
    SELECT TOP (1)
      psa_2.[id],
      psa_2.[code],
      psa_2.[sold_on],
      psa_2.[inscription_timestamp],
      psa_2.[inscription_record_id],
      psa_2.[source_timestamp],
      psa_2.[change_data_indicator],
      psa_2.[audit_trail_id],
      psa_2.[checksum]
    FROM [psa].[sale] AS psa_2
    WHERE psa_2.[id] = keys.[id]
    ORDER BY psa_2.[inscription_timestamp] DESC, psa_2.[inscription_record_id] DESC
  ) AS latest
  WHERE CASE
      WHEN latest.[change_data_indicator] IN (N''C'', N''I'', N''U'') OR latest.[change_data_indicator] IS NULL THEN 0
      WHEN latest.[change_data_indicator] = N''D'' THEN 1
      ELSE CAST(N''dlproxy: psa.sale has the unknown indicator ''
        + latest.[change_data_indicator]
        + N''. Set `indicators:` in the catalog.'' AS int)
    END <> 1
)';
IF OBJECT_ID(N'[dlproxy].[psa_current_sale]') IS NULL EXEC(N'CREATE ' + @definition);
ELSE IF CHARINDEX(N'dlproxy export edef0fc8598487d0d3046bbc', COALESCE(OBJECT_DEFINITION(OBJECT_ID(N'[dlproxy].[psa_current_sale]')), N'')) = 0 EXEC(N'ALTER ' + @definition);;
