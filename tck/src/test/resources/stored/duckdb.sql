-- As commit 3ef3f2a left a warehouse on DuckDB after ddl, two loads in UTC and an export. Never update it.
CREATE TABLE src.typed (
  id int NOT NULL,
  c_bool boolean,
  c_int1 tinyint,
  c_int2 smallint,
  c_int4 integer,
  c_int8 bigint,
  c_int16 hugeint,
  c_uint1 utinyint,
  c_uint2 usmallint,
  c_uint4 uinteger,
  c_uint8 ubigint,
  c_uint16 uhugeint,
  c_bignum bignum,
  c_dec decimal(38,10),
  c_real float,
  c_double double,
  c_date date,
  c_ts timestamp,
  c_ts_s timestamp_s,
  c_ts_ms timestamp_ms,
  c_ts_ns timestamp_ns,
  c_tstz timestamptz,
  c_time time,
  c_timetz timetz,
  c_interval interval,
  c_text varchar,
  c_nocase varchar COLLATE nocase,
  c_blob blob,
  c_uuid uuid,
  c_json json,
  c_bit bit,
  c_ints integer[],
  c_texts varchar[],
  c_array integer[2],
  c_enum ENUM('good', 'bad'),
  c_struct STRUCT(street varchar, nr integer),
  c_map MAP(varchar, integer),
  c_union UNION(n integer, t varchar));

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
  text_to_int varchar,
  date_to_timestamp date,
  timestamp_to_date timestamp,
  longer_text varchar(5),
  shorter_text varchar,
  padded char(5),
  into_padded varchar(5),
  uuid_to_text uuid,
  bool_to_int boolean,
  into_zoned timestamp);

CREATE TABLE psa.converted (
  id bigint NOT NULL,
  wider_int bigint,
  narrower_int int,
  int_to_decimal decimal(20,2),
  more_scale decimal(18,4),
  less_scale decimal(9,2),
  wider_float double precision,
  int_to_text varchar,
  decimal_to_text varchar,
  text_to_int int,
  date_to_timestamp timestamp,
  timestamp_to_date date,
  longer_text varchar,
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text varchar,
  bool_to_int int,
  into_zoned timestamptz,
  inscription_timestamp timestamp NOT NULL,
  change_data_indicator char(1) NOT NULL,
  checksum uuid,
  PRIMARY KEY (id, inscription_timestamp));

CREATE TABLE psa.converted_vdw (
  id bigint NOT NULL,
  wider_int bigint,
  narrower_int int,
  int_to_decimal decimal(20,2),
  more_scale decimal(18,4),
  less_scale decimal(9,2),
  wider_float double precision,
  int_to_text varchar,
  decimal_to_text varchar,
  text_to_int int,
  date_to_timestamp timestamp,
  timestamp_to_date date,
  longer_text varchar,
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text varchar,
  bool_to_int int,
  into_zoned timestamptz,
  inscription_timestamp timestamp NOT NULL,
  change_data_indicator varchar(10) NOT NULL,
  record_source varchar(10) NOT NULL,
  checksum char(32),
  PRIMARY KEY (id, inscription_timestamp));

CREATE TABLE src.price (code varchar(10) NOT NULL, amount decimal(9,2), changed_at timestamptz NOT NULL, seq int NOT NULL, op char(1) NOT NULL);

CREATE TABLE src.sale (id int NOT NULL, code varchar(10), sold_on date);

CREATE TABLE lda.schedule (code varchar(10), station varchar(20), platform int);

CREATE TABLE "psa"."price" (
  "code" VARCHAR NOT NULL,
  "amount" DECIMAL(9,2) NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("code", "SOURCE_TIMESTAMP", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE TABLE "lda"."price" (
  "code" VARCHAR NULL,
  "amount" DECIMAL(9,2) NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL
);

CREATE TABLE "psa"."sale" (
  "id" INTEGER NOT NULL,
  "code" VARCHAR NULL,
  "sold_on" DATE NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("id", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE TABLE "psa"."typed" (
  "id" INTEGER NOT NULL,
  "c_bool" BOOLEAN NULL,
  "c_int1" TINYINT NULL,
  "c_int2" SMALLINT NULL,
  "c_int4" INTEGER NULL,
  "c_int8" BIGINT NULL,
  "c_int16" HUGEINT NULL,
  "c_uint1" UTINYINT NULL,
  "c_uint2" USMALLINT NULL,
  "c_uint4" UINTEGER NULL,
  "c_uint8" UBIGINT NULL,
  "c_uint16" UHUGEINT NULL,
  "c_bignum" BIGNUM NULL,
  "c_dec" DECIMAL(38,10) NULL,
  "c_real" FLOAT NULL,
  "c_double" DOUBLE NULL,
  "c_date" DATE NULL,
  "c_ts" TIMESTAMP NULL,
  "c_ts_s" TIMESTAMP_S NULL,
  "c_ts_ms" TIMESTAMP_MS NULL,
  "c_ts_ns" TIMESTAMP_NS NULL,
  "c_tstz" TIMESTAMP WITH TIME ZONE NULL,
  "c_time" TIME NULL,
  "c_timetz" TIME WITH TIME ZONE NULL,
  "c_interval" INTERVAL NULL,
  "c_text" VARCHAR NULL,
  "c_nocase" VARCHAR COLLATE nocase NULL,
  "c_blob" BLOB NULL,
  "c_uuid" UUID NULL,
  "c_json" JSON NULL,
  "c_bit" BIT NULL,
  "c_ints" INTEGER[] NULL,
  "c_texts" VARCHAR[] NULL,
  "c_array" INTEGER[2] NULL,
  "c_enum" ENUM('good', 'bad') NULL,
  "c_struct" STRUCT(street VARCHAR, nr INTEGER) NULL,
  "c_map" MAP(VARCHAR, INTEGER) NULL,
  "c_union" UNION(n INTEGER, t VARCHAR) NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("id", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE TABLE "lda"."typed" (
  "id" INTEGER NULL,
  "c_bool" BOOLEAN NULL,
  "c_int1" TINYINT NULL,
  "c_int2" SMALLINT NULL,
  "c_int4" INTEGER NULL,
  "c_int8" BIGINT NULL,
  "c_int16" HUGEINT NULL,
  "c_uint1" UTINYINT NULL,
  "c_uint2" USMALLINT NULL,
  "c_uint4" UINTEGER NULL,
  "c_uint8" UBIGINT NULL,
  "c_uint16" UHUGEINT NULL,
  "c_bignum" BIGNUM NULL,
  "c_dec" DECIMAL(38,10) NULL,
  "c_real" FLOAT NULL,
  "c_double" DOUBLE NULL,
  "c_date" DATE NULL,
  "c_ts" TIMESTAMP NULL,
  "c_ts_s" TIMESTAMP_S NULL,
  "c_ts_ms" TIMESTAMP_MS NULL,
  "c_ts_ns" TIMESTAMP_NS NULL,
  "c_tstz" TIMESTAMP WITH TIME ZONE NULL,
  "c_time" TIME NULL,
  "c_timetz" TIME WITH TIME ZONE NULL,
  "c_interval" INTERVAL NULL,
  "c_text" VARCHAR NULL,
  "c_nocase" VARCHAR COLLATE nocase NULL,
  "c_blob" BLOB NULL,
  "c_uuid" UUID NULL,
  "c_json" JSON NULL,
  "c_bit" BIT NULL,
  "c_ints" INTEGER[] NULL,
  "c_texts" VARCHAR[] NULL,
  "c_array" INTEGER[2] NULL,
  "c_enum" ENUM('good', 'bad') NULL,
  "c_struct" STRUCT(street VARCHAR, nr INTEGER) NULL,
  "c_map" MAP(VARCHAR, INTEGER) NULL,
  "c_union" UNION(n INTEGER, t VARCHAR) NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL
);

CREATE TABLE "psa"."typed_vdw" (
  "id" INTEGER NOT NULL,
  "c_bool" BOOLEAN NULL,
  "c_int1" TINYINT NULL,
  "c_int2" SMALLINT NULL,
  "c_int4" INTEGER NULL,
  "c_int8" BIGINT NULL,
  "c_int16" HUGEINT NULL,
  "c_uint1" UTINYINT NULL,
  "c_uint2" USMALLINT NULL,
  "c_uint4" UINTEGER NULL,
  "c_uint8" UBIGINT NULL,
  "c_uint16" UHUGEINT NULL,
  "c_bignum" BIGNUM NULL,
  "c_dec" DECIMAL(38,10) NULL,
  "c_real" FLOAT NULL,
  "c_double" DOUBLE NULL,
  "c_date" DATE NULL,
  "c_ts" TIMESTAMP NULL,
  "c_ts_s" TIMESTAMP_S NULL,
  "c_ts_ms" TIMESTAMP_MS NULL,
  "c_ts_ns" TIMESTAMP_NS NULL,
  "c_tstz" TIMESTAMP WITH TIME ZONE NULL,
  "c_time" TIME NULL,
  "c_timetz" TIME WITH TIME ZONE NULL,
  "c_interval" INTERVAL NULL,
  "c_text" VARCHAR NULL,
  "c_nocase" VARCHAR COLLATE nocase NULL,
  "c_blob" BLOB NULL,
  "c_uuid" UUID NULL,
  "c_json" JSON NULL,
  "c_bit" BIT NULL,
  "c_ints" INTEGER[] NULL,
  "c_texts" VARCHAR[] NULL,
  "c_array" INTEGER[2] NULL,
  "c_enum" ENUM('good', 'bad') NULL,
  "c_struct" STRUCT(street VARCHAR, nr INTEGER) NULL,
  "c_map" MAP(VARCHAR, INTEGER) NULL,
  "c_union" UNION(n INTEGER, t VARCHAR) NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NOT NULL,
  "INSCRIPTION_RECORD_ID" bigint NOT NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NOT NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NOT NULL,
  "AUDIT_TRAIL_ID" bigint NOT NULL,
  "CHECKSUM" BLOB NOT NULL,
  PRIMARY KEY ("id", "INSCRIPTION_TIMESTAMP", "INSCRIPTION_RECORD_ID")
);

CREATE SEQUENCE IF NOT EXISTS "dw"."schedule_id";

CREATE TABLE "dw"."schedule" (
  "id_schedule" bigint DEFAULT nextval('"dw"."schedule_id"') NOT NULL,
  "code" VARCHAR NOT NULL,
  "platform" INTEGER NULL,
  "station_id" bigint NULL,
  PRIMARY KEY ("id_schedule"),
  UNIQUE ("code")
);

CREATE SEQUENCE IF NOT EXISTS "dw"."station_id";

CREATE TABLE "dw"."station" (
  "id_station" bigint DEFAULT nextval('"dw"."station_id"') NOT NULL,
  "name" VARCHAR NOT NULL,
  PRIMARY KEY ("id_station"),
  UNIQUE ("name")
);

INSERT INTO src.typed VALUES
  ('1', 'true', '-128', '-32768', '-2147483648', '-9223372036854775808', '-170141183460469231731687303715884105727', '255', '65535', '4294967295', '18446744073709551615', '340282366920938463463374607431768211455', '-1234567890123456789012345678901234567890123', '-9999999999999999999999999999.9999999999', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-03-31 02:30:00.12', '2024-03-31 02:30:00.123456789', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 month', 'O''Neil \ "é€😀"  ', ' a ', '\x00\xFF\x00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '101', '[1, NULL]', '[''a,b'', ''NULL'', NULL]', '[1, NULL]', 'good', '{''street'': ''a, b'', ''nr'': 1}', '{a=1, b=NULL}', union_value(n := 1)),
  ('2', 'false', '127', '32767', '2147483647', '9223372036854775807', '170141183460469231731687303715884105727', '1', '1', '1', '1', '1', '1', '1.5000000000', '0.1', '-inf', 'infinity', '9999-12-31 23:59:59.999999', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '', '00000000-0000-0000-0000-000000000000', 'null', '0', '[]', '['''']', '[0, 0]', 'bad', '{''street'': NULL, ''nr'': NULL}', '{}', union_value(t := 'x')),
  ('3', 'true', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0.0000000000', 'nan', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 year 2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', '\x5C\x27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '0010', '[3]', '[é]', '[3, 4]', 'good', '{''street'': '''', ''nr'': 0}', '{c=3}', union_value(t := '')),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO lda.typed VALUES
  ('1', 'true', '-128', '-32768', '-2147483648', '-9223372036854775808', '-170141183460469231731687303715884105727', '255', '65535', '4294967295', '18446744073709551615', '340282366920938463463374607431768211455', '-1234567890123456789012345678901234567890123', '-9999999999999999999999999999.9999999999', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-03-31 02:30:00.12', '2024-03-31 02:30:00.123456789', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 month', 'O''Neil \ "é€😀"  ', ' a ', '\x00\xFF\x00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '101', '[1, NULL]', '[''a,b'', ''NULL'', NULL]', '[1, NULL]', 'good', '{''street'': ''a, b'', ''nr'': 1}', '{a=1, b=NULL}', union_value(n := 1), '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\x1BM\x01\x15\xA8\x10*@\xFC\x8E\x15\x0D\x97\xD3\x09\xA5'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', '\xC9{\xB4\xE6\xE6*\x80\xF3\xFBU\x99\xEF|\x99\x103');

INSERT INTO psa.typed VALUES
  ('1', 'true', '-128', '-32768', '-2147483648', '-9223372036854775808', '-170141183460469231731687303715884105727', '255', '65535', '4294967295', '18446744073709551615', '340282366920938463463374607431768211455', '-1234567890123456789012345678901234567890123', '-9999999999999999999999999999.9999999999', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-03-31 02:30:00.12', '2024-03-31 02:30:00.123456789', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 month', 'O''Neil \ "é€😀"  ', ' a ', '\x00\xFF\x00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '101', '[1, NULL]', '[''a,b'', ''NULL'', NULL]', '[1, NULL]', 'good', '{''street'': ''a, b'', ''nr'': 1}', '{a=1, b=NULL}', union_value(n := 1), '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\x1BM\x01\x15\xA8\x10*@\xFC\x8E\x15\x0D\x97\xD3\x09\xA5'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '\xD7\x8B\xFC\xDE\x0D\x848>\xFC\x90\xE5\xB99\xBC\x83`'),
  ('2', 'false', '127', '32767', '2147483647', '9223372036854775807', '170141183460469231731687303715884105727', '1', '1', '1', '1', '1', '1', '1.5000000000', '0.1', '-inf', 'infinity', '9999-12-31 23:59:59.999999', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '', '00000000-0000-0000-0000-000000000000', 'null', '0', '[]', '['''']', '[0, 0]', 'bad', '{''street'': NULL, ''nr'': NULL}', '{}', union_value(t := 'x'), '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', '\xD2u\xE9y\xF1\xF5\x1A:\xC7\xA8\x17\xF3\xFB\x82\x8A\x1D'),
  ('3', 'true', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0.0000000000', 'nan', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 year 2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', '\x5C\x27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '0010', '[3]', '[é]', '[3, 4]', 'good', '{''street'': '''', ''nr'': 0}', '{c=3}', union_value(t := ''), '2024-01-01 00:00:00', '3', '2024-01-01 00:00:00', 'C', '-1', 'B\xD38\xE1\x17\xD0\xA7\xF6\x13\xA1+\xCFM\xFC\xC7U'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '4', '2024-01-01 00:00:00', 'C', '-1', 'd\x8FcZR\x8C\x13LCw\x01|aV\x12\x22'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '5', '2024-01-01 00:00:00', 'C', '-1', '\xC9{\xB4\xE6\xE6*\x80\xF3\xFBU\x99\xEF|\x99\x103'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', '\xC9{\xB4\xE6\xE6*\x80\xF3\xFBU\x99\xEF|\x99\x103');

INSERT INTO psa.typed_vdw VALUES
  ('1', 'true', '-128', '-32768', '-2147483648', '-9223372036854775808', '-170141183460469231731687303715884105727', '255', '65535', '4294967295', '18446744073709551615', '340282366920938463463374607431768211455', '-1234567890123456789012345678901234567890123', '-9999999999999999999999999999.9999999999', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-03-31 02:30:00.12', '2024-03-31 02:30:00.123456789', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 month', 'O''Neil \ "é€😀"  ', ' a ', '\x00\xFF\x00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '101', '[1, NULL]', '[''a,b'', ''NULL'', NULL]', '[1, NULL]', 'good', '{''street'': ''a, b'', ''nr'': 1}', '{a=1, b=NULL}', union_value(n := 1), '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\x08\xB7\xC2\x14\xE2XO\x00X!\xBE\x86,\xA9b\xFC'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '\xE5\xFD\xA5\x9B\x83\xFB)fn\x9Dv7t\xE4\x90\xD6'),
  ('2', 'false', '127', '32767', '2147483647', '9223372036854775807', '170141183460469231731687303715884105727', '1', '1', '1', '1', '1', '1', '1.5000000000', '0.1', '-inf', 'infinity', '9999-12-31 23:59:59.999999', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '1900-01-01 00:00:00', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '', '00000000-0000-0000-0000-000000000000', 'null', '0', '[]', '['''']', '[0, 0]', 'bad', '{''street'': NULL, ''nr'': NULL}', '{}', union_value(t := 'x'), '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', 'u%t\xBA\x96K\xBF9\xCA\x18\xB4^\xCAc\xEE\xCE'),
  ('3', 'true', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '0.0000000000', 'nan', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '2024-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 year 2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', '\x5C\x27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '0010', '[3]', '[é]', '[3, 4]', 'good', '{''street'': '''', ''nr'': 0}', '{c=3}', union_value(t := ''), '2024-01-01 00:00:00', '3', '2024-01-01 00:00:00', 'C', '-1', '\x92\xDA$fv\xC2S*\xED!05\xC05\xDA\xA6'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '4', '2024-01-01 00:00:00', 'C', '-1', '\x92\x13\xFBq{z\x1F\xDE\xAAI\x1C\xDF\x85\x9Fo\x13'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '5', '2024-01-01 00:00:00', 'C', '-1', 'J\xF0\xBA\xFA$\x1B\x09\xDF\xA9\x9C\xCAK\x95\x10\xD3\xC5'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', 'J\xF0\xBA\xFA$\x1B\x09\xDF\xA9\x9C\xCAK\x95\x10\xD3\xC5');

INSERT INTO src.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648', '-9999999.99', '1.2500', '0.1', '-1', '1.50', '1067', '1900-01-01', '1900-01-01 00:00:00', 'é ', 'ab ', 'ab', 'ab', '00112233-4455-6677-8899-aabbccddeeff', 'true', '2024-10-27 02:30:00'),
  ('2', '7', '7', '7', '1.50', '1.5000', '1.5', '1067', '-7.00', '-1', '2024-02-29', '2024-02-29 00:00:00', '', '', '', '', '00000000-0000-0000-0000-000000000000', 'false', '2024-03-31 02:30:00'),
  ('3', '0', '0', '0', '0.00', '0.0000', '0.0', '0', '0.00', '0', '2024-03-31', '2024-03-31 00:00:00', 'a', 'abcde', 'abcde', 'abcde', 'ffffffff-ffff-ffff-ffff-ffffffffffff', 'true', '2024-01-01 00:00:00'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO psa.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01 00:00:00', '1900-01-01', 'é ', 'ab ', 'ab', 'ab', '00112233-4455-6677-8899-aabbccddeeff', '1', '2024-10-27 02:30:00+00', '2024-02-01 10:30:00.123456', 'C', 'bad9821a-96bb-1f00-453c-3ea7c88f75d1'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', 'eaba2d2a-38cf-0ea2-19e1-4bd5d00d65a8'),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29 00:00:00', '2024-02-29', '', '', '', '', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00+00', '2024-01-01 00:00:00', 'C', 'ab56c075-7b98-7e9a-a720-1455dff7408f'),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0.0', '0', '0.00', '0', '2024-03-31 00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '1', '2024-01-01 00:00:00+00', '2024-01-01 00:00:00', 'C', '596df38f-fc4d-76d3-93b3-5ce047dfc290'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', '995ef722-3841-8c21-f03f-22a4a89eae46'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', '3620c68e-37ed-bffc-d18b-85d25cc230ca'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', 'D', '3620c68e-37ed-bffc-d18b-85d25cc230ca');

INSERT INTO psa.converted_vdw VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01 00:00:00', '1900-01-01', 'é ', 'ab ', 'ab', 'ab', '00112233-4455-6677-8899-aabbccddeeff', '1', '2024-10-27 02:30:00+00', '2024-02-01 10:30:00.123456', 'Change', 'CRM', '0B637E5A3F02931393F062E0D50A1D7E'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'Insert', 'CRM', 'B1B26B70901A43245B2019B5368E4F24'),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29 00:00:00', '2024-02-29', '', '', '', '', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00+00', '2024-01-01 00:00:00', 'Insert', 'CRM', '931137D722512DA8E655979F8A529096'),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0.0', '0', '0.00', '0', '2024-03-31 00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '1', '2024-01-01 00:00:00+00', '2024-01-01 00:00:00', 'Insert', 'CRM', '85DD3DE000696E5951B70A90C924B9D4'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'Insert', 'CRM', '594C42ECCC72A52C7C4C3B0A82F9845B'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'Insert', 'CRM', '6D5640BAEAF6C3DF6734CD8268D37B40'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', 'Delete', 'CRM', '6D5640BAEAF6C3DF6734CD8268D37B40');

INSERT INTO src.price VALUES
  ('a', '1.00', '2023-10-29 00:45:00+00', '1', 'I'),
  ('a', '2.00', '2023-10-29 01:15:00+00', '1', 'U'),
  ('a', '3.00', '2024-01-10 12:00:00+00', '1', 'U'),
  ('b', '5.00', '2023-12-01 10:00:00+00', '1', 'I'),
  ('b', '6.00', '2023-12-01 10:00:00+00', '2', 'U'),
  ('b', '6.00', '2024-01-11 12:00:00+00', '1', 'D');

INSERT INTO lda.price VALUES
  ('a', '3.00', '2024-02-01 10:30:00.123456', '1', '2024-01-10 12:00:00', 'C', '-1', '\xCFD\xC7\xDC\xC3\x97\x198\x81%\x96\xBF\x91*`\xA4'),
  ('b', '6.00', '2024-02-01 10:30:00.123456', '2', '2024-01-11 12:00:00', 'D', '-1', '\xD0(\x1CqM\xB6\xA5C\xC9j\x9BU\x82U5m');

INSERT INTO psa.price VALUES
  ('a', '1.00', '2024-01-01 00:00:00', '1', '2023-10-29 00:45:00', 'C', '-1', '3U6YX\xB8\x89&\x85C\xCE\xBD\x8E\x00j\xD8'),
  ('a', '2.00', '2024-01-01 00:00:00', '2', '2023-10-29 01:15:00', 'C', '-1', '\xCAT\xDD\xAFYq\xCE\xDE+\xEF%R\x1D\xB4S\x05'),
  ('a', '3.00', '2024-02-01 10:30:00.123456', '1', '2024-01-10 12:00:00', 'C', '-1', '\xCFD\xC7\xDC\xC3\x97\x198\x81%\x96\xBF\x91*`\xA4'),
  ('b', '6.00', '2024-01-01 00:00:00', '3', '2023-12-01 10:00:00', 'C', '-1', '\xD0(\x1CqM\xB6\xA5C\xC9j\x9BU\x82U5m'),
  ('b', '6.00', '2024-02-01 10:30:00.123456', '2', '2024-01-11 12:00:00', 'D', '-1', '\xD0(\x1CqM\xB6\xA5C\xC9j\x9BU\x82U5m');

INSERT INTO src.sale VALUES
  ('1', 'b', '2024-01-05'),
  ('2', 'b', '2023-12-15');

INSERT INTO psa.sale VALUES
  ('1', 'a', '2023-11-01', '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '#\xD9\xFC\xE9\x0F\xA5*\xB1\xC7mH)t\xD1\x89\xBE'),
  ('1', 'b', '2024-01-05', '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '{\xBA\xFF\xA4p\xC7\xAF\x0F\xF9W\x07\xFC\xC1w\xEC\xE5'),
  ('2', 'b', '2023-12-15', '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', '\x99O\xAA\xC5\xF0.\x9A\x95;\xF1\xE1\x0F\xA4h\xABn');

INSERT INTO lda.schedule VALUES
  ('s1', 'Delft', '1'),
  ('s2', NULL, '2'),
  ('s3', 'Gouda', NULL);

INSERT INTO dw.station VALUES
  ('1', 'UNKNOWN'),
  ('2', 'Delft'),
  ('3', 'Gouda');

INSERT INTO dw.schedule VALUES
  ('1', 's1', '1', '2'),
  ('2', 's2', '2', '1'),
  ('3', 's3', NULL, '3');

CREATE SCHEMA IF NOT EXISTS "dlproxy";

CREATE OR REPLACE VIEW "dlproxy"."psa_current_sale" AS (
  SELECT
    ranked."id",
    ranked."code",
    ranked."sold_on",
    ranked."INSCRIPTION_TIMESTAMP",
    ranked."INSCRIPTION_RECORD_ID",
    ranked."SOURCE_TIMESTAMP",
    ranked."CHANGE_DATA_INDICATOR",
    ranked."AUDIT_TRAIL_ID",
    ranked."CHECKSUM"
  FROM (
    SELECT
      psa."id",
      psa."code",
      psa."sold_on",
      psa."INSCRIPTION_TIMESTAMP",
      psa."INSCRIPTION_RECORD_ID",
      psa."SOURCE_TIMESTAMP",
      psa."CHANGE_DATA_INDICATOR",
      psa."AUDIT_TRAIL_ID",
      psa."CHECKSUM",
      ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC, psa."INSCRIPTION_RECORD_ID" DESC) AS "place"
    FROM "tck"."psa"."sale" AS psa
    JOIN (
      SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
      FROM "tck"."psa"."sale" AS psa_2
      GROUP BY psa_2."id"
    ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
  ) AS ranked
  WHERE ranked."place" <= 1
    AND CASE
      WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
        OR ranked."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
        OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE error('dlproxy: tck.psa.sale has the unknown indicator '
        || ranked."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog.')
    END <> 1
);

COMMENT ON VIEW "dlproxy"."psa_current_sale" IS 'dlproxy export 25c11c5bba933849e01069f9';
