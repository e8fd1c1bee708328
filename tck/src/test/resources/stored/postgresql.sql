-- As commit 3ef3f2a left a warehouse on PostgreSQL after ddl, two loads in UTC and an export. Never update it.
CREATE TYPE src.mood AS ENUM ('good', 'bad');

CREATE DOMAIN src.code AS varchar(3);

CREATE TYPE src.address AS (street text, nr integer);

CREATE TABLE src.typed (
  id int NOT NULL,
  c_bool boolean,
  c_int2 smallint,
  c_int4 integer,
  c_int8 bigint,
  c_dec numeric(38,10),
  c_numeric numeric,
  c_money money,
  c_real real,
  c_double double precision,
  c_date date,
  c_ts timestamp,
  c_ts0 timestamp(0),
  c_tstz timestamptz,
  c_time time,
  c_timetz timetz,
  c_interval interval,
  c_text text,
  c_varchar varchar(10),
  c_char char(5),
  c_name name,
  c_bytea bytea,
  c_uuid uuid,
  c_json json,
  c_jsonb jsonb,
  c_xml xml,
  c_bit bit(3),
  c_varbit varbit,
  c_inet inet,
  c_cidr cidr,
  c_mac macaddr,
  c_point point,
  c_box box,
  c_range int4range,
  c_tsrange tstzrange,
  c_tsvector tsvector,
  c_ints integer[],
  c_texts text[],
  c_dates date[],
  c_enum src.mood,
  c_domain src.code,
  c_row src.address);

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
  text_to_int varchar(100),
  date_to_timestamp date,
  timestamp_to_date timestamp,
  longer_text varchar(5),
  shorter_text text,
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
  int_to_text varchar(100),
  decimal_to_text varchar(100),
  text_to_int int,
  date_to_timestamp timestamp,
  timestamp_to_date date,
  longer_text text,
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text varchar(100),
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
  int_to_text varchar(100),
  decimal_to_text varchar(100),
  text_to_int int,
  date_to_timestamp timestamp,
  timestamp_to_date date,
  longer_text text,
  shorter_text varchar(5),
  padded varchar(10),
  into_padded char(8),
  uuid_to_text varchar(100),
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
  "code" character varying(10) NOT NULL,
  "amount" numeric(9,2) NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("code", "source_timestamp", "inscription_timestamp", "inscription_record_id")
);

CREATE TABLE "lda"."price" (
  "code" character varying(10) NULL,
  "amount" numeric(9,2) NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL
);

CREATE TABLE "psa"."sale" (
  "id" integer NOT NULL,
  "code" character varying(10) NULL,
  "sold_on" date NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("id", "inscription_timestamp", "inscription_record_id")
);

CREATE TABLE "psa"."typed" (
  "id" integer NOT NULL,
  "c_bool" boolean NULL,
  "c_int2" smallint NULL,
  "c_int4" integer NULL,
  "c_int8" bigint NULL,
  "c_dec" numeric(38,10) NULL,
  "c_numeric" numeric NULL,
  "c_money" money NULL,
  "c_real" real NULL,
  "c_double" double precision NULL,
  "c_date" date NULL,
  "c_ts" timestamp without time zone NULL,
  "c_ts0" timestamp(0) without time zone NULL,
  "c_tstz" timestamp with time zone NULL,
  "c_time" time without time zone NULL,
  "c_timetz" time with time zone NULL,
  "c_interval" interval NULL,
  "c_text" text NULL,
  "c_varchar" character varying(10) NULL,
  "c_char" character(5) NULL,
  "c_name" name COLLATE pg_catalog."C" NULL,
  "c_bytea" bytea NULL,
  "c_uuid" uuid NULL,
  "c_json" json NULL,
  "c_jsonb" jsonb NULL,
  "c_xml" xml NULL,
  "c_bit" bit(3) NULL,
  "c_varbit" bit varying NULL,
  "c_inet" inet NULL,
  "c_cidr" cidr NULL,
  "c_mac" macaddr NULL,
  "c_point" point NULL,
  "c_box" box NULL,
  "c_range" int4range NULL,
  "c_tsrange" tstzrange NULL,
  "c_tsvector" tsvector NULL,
  "c_ints" integer[] NULL,
  "c_texts" text[] NULL,
  "c_dates" date[] NULL,
  "c_enum" src.mood NULL,
  "c_domain" character varying(3) NULL,
  "c_row" src.address NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("id", "inscription_timestamp", "inscription_record_id")
);

CREATE TABLE "lda"."typed" (
  "id" integer NULL,
  "c_bool" boolean NULL,
  "c_int2" smallint NULL,
  "c_int4" integer NULL,
  "c_int8" bigint NULL,
  "c_dec" numeric(38,10) NULL,
  "c_numeric" numeric NULL,
  "c_money" money NULL,
  "c_real" real NULL,
  "c_double" double precision NULL,
  "c_date" date NULL,
  "c_ts" timestamp without time zone NULL,
  "c_ts0" timestamp(0) without time zone NULL,
  "c_tstz" timestamp with time zone NULL,
  "c_time" time without time zone NULL,
  "c_timetz" time with time zone NULL,
  "c_interval" interval NULL,
  "c_text" text NULL,
  "c_varchar" character varying(10) NULL,
  "c_char" character(5) NULL,
  "c_name" name COLLATE pg_catalog."C" NULL,
  "c_bytea" bytea NULL,
  "c_uuid" uuid NULL,
  "c_json" json NULL,
  "c_jsonb" jsonb NULL,
  "c_xml" xml NULL,
  "c_bit" bit(3) NULL,
  "c_varbit" bit varying NULL,
  "c_inet" inet NULL,
  "c_cidr" cidr NULL,
  "c_mac" macaddr NULL,
  "c_point" point NULL,
  "c_box" box NULL,
  "c_range" int4range NULL,
  "c_tsrange" tstzrange NULL,
  "c_tsvector" tsvector NULL,
  "c_ints" integer[] NULL,
  "c_texts" text[] NULL,
  "c_dates" date[] NULL,
  "c_enum" src.mood NULL,
  "c_domain" character varying(3) NULL,
  "c_row" src.address NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL
);

CREATE TABLE "psa"."typed_vdw" (
  "id" integer NOT NULL,
  "c_bool" boolean NULL,
  "c_int2" smallint NULL,
  "c_int4" integer NULL,
  "c_int8" bigint NULL,
  "c_dec" numeric(38,10) NULL,
  "c_numeric" numeric NULL,
  "c_money" money NULL,
  "c_real" real NULL,
  "c_double" double precision NULL,
  "c_date" date NULL,
  "c_ts" timestamp without time zone NULL,
  "c_ts0" timestamp(0) without time zone NULL,
  "c_tstz" timestamp with time zone NULL,
  "c_time" time without time zone NULL,
  "c_timetz" time with time zone NULL,
  "c_interval" interval NULL,
  "c_text" text NULL,
  "c_varchar" character varying(10) NULL,
  "c_char" character(5) NULL,
  "c_name" name COLLATE pg_catalog."C" NULL,
  "c_bytea" bytea NULL,
  "c_uuid" uuid NULL,
  "c_json" json NULL,
  "c_jsonb" jsonb NULL,
  "c_xml" xml NULL,
  "c_bit" bit(3) NULL,
  "c_varbit" bit varying NULL,
  "c_inet" inet NULL,
  "c_cidr" cidr NULL,
  "c_mac" macaddr NULL,
  "c_point" point NULL,
  "c_box" box NULL,
  "c_range" int4range NULL,
  "c_tsrange" tstzrange NULL,
  "c_tsvector" tsvector NULL,
  "c_ints" integer[] NULL,
  "c_texts" text[] NULL,
  "c_dates" date[] NULL,
  "c_enum" src.mood NULL,
  "c_domain" character varying(3) NULL,
  "c_row" src.address NULL,
  "inscription_timestamp" timestamp NOT NULL,
  "inscription_record_id" bigint NOT NULL,
  "source_timestamp" timestamp NOT NULL,
  "change_data_indicator" varchar(1) NOT NULL,
  "audit_trail_id" bigint NOT NULL,
  "checksum" bytea NOT NULL,
  PRIMARY KEY ("id", "inscription_timestamp", "inscription_record_id")
);

CREATE TABLE "dw"."schedule" (
  "id_schedule" bigint GENERATED BY DEFAULT AS IDENTITY NOT NULL,
  "code" character varying(10) NOT NULL,
  "platform" integer NULL,
  "station_id" bigint NULL,
  PRIMARY KEY ("id_schedule"),
  UNIQUE ("code")
);

CREATE TABLE "dw"."station" (
  "id_station" bigint GENERATED BY DEFAULT AS IDENTITY NOT NULL,
  "name" character varying(20) NOT NULL,
  PRIMARY KEY ("id_station"),
  UNIQUE ("name")
);

INSERT INTO src.typed VALUES
  ('1', 't', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '1.00', '-92233720368547758.08', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 mon', 'O''Neil \ "é€😀"  ', ' a ', 'ab   ', 'Abc', '\x00ff00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '{"a": 1.0, "b": 1}', '<a b="1"> x </a>', '101', '1', '192.0.2.1/24', '192.0.2.0/24', '00:00:5e:00:53:01', '(0.1,2)', '(1,1),(0,0)', '[1,5)', '["2024-01-01 00:00:00+00","2024-06-30 22:00:00+00")', '''a'':1 ''b'':2', '{1,NULL}', '{"a,b","NULL",NULL}', '{2024-01-02}', 'good', 'abc', '(x,1)'),
  ('2', 'f', '32767', '2147483647', '9223372036854775807', '1.5000000000', 'NaN', '1.50', '0.1', '-Infinity', 'infinity', '9999-12-31 23:59:59.999999', '-infinity', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '     ', '', '\x', '00000000-0000-0000-0000-000000000000', 'null', 'null', 'text', '000', '', '2001:db8::1', '2001:db8::/32', '00:00:00:00:00:00', '(0,0)', '(0,0),(0,0)', 'empty', 'empty', '', '{}', '{""}', '{}', 'bad', '', '(,)'),
  ('3', 't', '0', '0', '0', '0.0000000000', '0.000000000000000000000000000000000000000001', '0.00', '-0', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '1900-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 years +2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', ' é   ', 'x y', '\x5c27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '"é"', '<c/>', '111', '0010', '192.0.2.1', '192.0.2.1/32', 'ff:ff:ff:ff:ff:ff', '(-1,1e+20)', '(2.5,1),(0,0)', '(,3)', '(,)', '''c''', '{{1,2},{3,4}}', '{é}', '{infinity}', 'good', 'a', '("a b",)'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO lda.typed VALUES
  ('1', 't', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '1.00', '-92233720368547758.08', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 mon', 'O''Neil \ "é€😀"  ', ' a ', 'ab   ', 'Abc', '\x00ff00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '{"a": 1.0, "b": 1}', '<a b="1"> x </a>', '101', '1', '192.0.2.1/24', '192.0.2.0/24', '00:00:5e:00:53:01', '(0.1,2)', '(1,1),(0,0)', '[1,5)', '["2024-01-01 00:00:00+00","2024-06-30 22:00:00+00")', '''a'':1 ''b'':2', '{1,NULL}', '{"a,b","NULL",NULL}', '{2024-01-02}', 'good', 'abc', '(x,1)', '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\xf5942fa59746ba6a8cda1c6ea6ff9afd'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', '\xedcbab8fe3e36b674dc1c23dedb3a175');

INSERT INTO psa.typed VALUES
  ('1', 't', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '1.00', '-92233720368547758.08', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 mon', 'O''Neil \ "é€😀"  ', ' a ', 'ab   ', 'Abc', '\x00ff00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '{"a": 1.0, "b": 1}', '<a b="1"> x </a>', '101', '1', '192.0.2.1/24', '192.0.2.0/24', '00:00:5e:00:53:01', '(0.1,2)', '(1,1),(0,0)', '[1,5)', '["2024-01-01 00:00:00+00","2024-06-30 22:00:00+00")', '''a'':1 ''b'':2', '{1,NULL}', '{"a,b","NULL",NULL}', '{2024-01-02}', 'good', 'abc', '(x,1)', '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\xf5942fa59746ba6a8cda1c6ea6ff9afd'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '\x837f078160c6b5c370e13547cb2123c6'),
  ('2', 'f', '32767', '2147483647', '9223372036854775807', '1.5000000000', 'NaN', '1.50', '0.1', '-Infinity', 'infinity', '9999-12-31 23:59:59.999999', '-infinity', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '     ', '', '\x', '00000000-0000-0000-0000-000000000000', 'null', 'null', 'text', '000', '', '2001:db8::1', '2001:db8::/32', '00:00:00:00:00:00', '(0,0)', '(0,0),(0,0)', 'empty', 'empty', '', '{}', '{""}', '{}', 'bad', '', '(,)', '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', '\x327c799c36c87cf7e73da63187d6d258'),
  ('3', 't', '0', '0', '0', '0.0000000000', '0.000000000000000000000000000000000000000001', '0.00', '-0', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '1900-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 years +2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', ' é   ', 'x y', '\x5c27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '"é"', '<c/>', '111', '0010', '192.0.2.1', '192.0.2.1/32', 'ff:ff:ff:ff:ff:ff', '(-1,1e+20)', '(2.5,1),(0,0)', '(,3)', '(,)', '''c''', '{{1,2},{3,4}}', '{é}', '{infinity}', 'good', 'a', '("a b",)', '2024-01-01 00:00:00', '3', '2024-01-01 00:00:00', 'C', '-1', '\xb4e13ec9cf89445d3f8513d880756ec3'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '4', '2024-01-01 00:00:00', 'C', '-1', '\x5c90753f99f6a140ac8c0be9be785036'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '5', '2024-01-01 00:00:00', 'C', '-1', '\xedcbab8fe3e36b674dc1c23dedb3a175'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', '\xedcbab8fe3e36b674dc1c23dedb3a175');

INSERT INTO psa.typed_vdw VALUES
  ('1', 't', '-32768', '-2147483648', '-9223372036854775808', '-9999999999999999999999999999.9999999999', '1.00', '-92233720368547758.08', '3.4028235e+38', '0.30000000000000004', '0001-01-01', '2024-10-27 02:30:00.000001', '2024-03-31 02:30:00', '2024-10-27 00:45:00.5+00', '24:00:00', '10:00:00+01', '1 mon', 'O''Neil \ "é€😀"  ', ' a ', 'ab   ', 'Abc', '\x00ff00', '00112233-4455-6677-8899-aabbccddeeff', '{"b": 1,  "a": 1.0}', '{"a": 1.0, "b": 1}', '<a b="1"> x </a>', '101', '1', '192.0.2.1/24', '192.0.2.0/24', '00:00:5e:00:53:01', '(0.1,2)', '(1,1),(0,0)', '[1,5)', '["2024-01-01 00:00:00+00","2024-06-30 22:00:00+00")', '''a'':1 ''b'':2', '{1,NULL}', '{"a,b","NULL",NULL}', '{2024-01-02}', 'good', 'abc', '(x,1)', '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\x9d12af4ff657d6ce5185ef135496c939'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '\xc4f274b23b09494f07257554e4e17557'),
  ('2', 'f', '32767', '2147483647', '9223372036854775807', '1.5000000000', 'NaN', '1.50', '0.1', '-Infinity', 'infinity', '9999-12-31 23:59:59.999999', '-infinity', '2024-10-27 01:15:00+00', '00:00:00.000001', '09:00:00+00', '30 days', '', 'N/A', '     ', '', '\x', '00000000-0000-0000-0000-000000000000', 'null', 'null', 'text', '000', '', '2001:db8::1', '2001:db8::/32', '00:00:00:00:00:00', '(0,0)', '(0,0),(0,0)', 'empty', 'empty', '', '{}', '{""}', '{}', 'bad', '', '(,)', '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', '\x95e2eed82a25b34c2340e77b086bcf09'),
  ('3', 't', '0', '0', '0', '0.0000000000', '0.000000000000000000000000000000000000000001', '0.00', '-0', '5e-324', '2024-02-29', '2024-01-01 00:00:00', '1900-01-01 00:00:00', '1969-12-31 23:59:59+00', '12:30:00', '23:59:59.9-08', '-1 years +2 days 00:00:00.5', '0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789 end', '1:-', ' é   ', 'x y', '\x5c27', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '[]', '"é"', '<c/>', '111', '0010', '192.0.2.1', '192.0.2.1/32', 'ff:ff:ff:ff:ff:ff', '(-1,1e+20)', '(2.5,1),(0,0)', '(,3)', '(,)', '''c''', '{{1,2},{3,4}}', '{é}', '{infinity}', 'good', 'a', '("a b",)', '2024-01-01 00:00:00', '3', '2024-01-01 00:00:00', 'C', '-1', '\xf59da677010d6352a68afdfefc49e5cd'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '4', '2024-01-01 00:00:00', 'C', '-1', '\x6492d367e51263c8647b7b3088fd1fce'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', '5', '2024-01-01 00:00:00', 'C', '-1', '\x0efa60060414591d41cb79321a8ee0af'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', '2', '2024-02-01 10:30:00.123456', 'D', '-1', '\x0efa60060414591d41cb79321a8ee0af');

INSERT INTO src.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648', '-9999999.99', '1.2500', '0.1', '-1', '1.50', '1067', '1900-01-01', '1900-01-01 00:00:00', 'é ', 'ab ', 'ab   ', 'ab', '00112233-4455-6677-8899-aabbccddeeff', 't', '2024-10-27 02:30:00'),
  ('2', '7', '7', '7', '1.50', '1.5000', '1.5', '1067', '-7.00', '-1', '2024-02-29', '2024-02-29 00:00:00', '', '', '     ', '', '00000000-0000-0000-0000-000000000000', 'f', '2024-03-31 02:30:00'),
  ('3', '0', '0', '0', '0.00', '0.0000', '0', '0', '0.00', '0', '2024-03-31', '2024-03-31 00:00:00', 'a', 'abcde', 'abcde', 'abcde', 'ffffffff-ffff-ffff-ffff-ffffffffffff', 't', '2024-01-01 00:00:00'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO psa.converted VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01 00:00:00', '1900-01-01', 'é ', 'ab ', 'ab', 'ab      ', '00112233-4455-6677-8899-aabbccddeeff', '1', '2024-10-27 02:30:00+00', '2024-02-01 10:30:00.123456', 'C', 'bad9821a-96bb-1f00-453c-3ea7c88f75d1'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', 'eaba2d2a-38cf-0ea2-19e1-4bd5d00d65a8'),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29 00:00:00', '2024-02-29', '', '', '', '        ', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00+00', '2024-01-01 00:00:00', 'C', 'ab56c075-7b98-7e9a-a720-1455dff7408f'),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0', '0', '0.00', '0', '2024-03-31 00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde   ', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '1', '2024-01-01 00:00:00+00', '2024-01-01 00:00:00', 'C', '0900b603-3b76-40f6-6f45-bc73c49a60eb'),
  ('4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', '995ef722-3841-8c21-f03f-22a4a89eae46'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'C', '3620c68e-37ed-bffc-d18b-85d25cc230ca'),
  ('5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-01 10:30:00.123456', 'D', '3620c68e-37ed-bffc-d18b-85d25cc230ca');

INSERT INTO psa.converted_vdw VALUES
  ('1', '-32768', '2147483647', '-2147483648.00', '-9999999.9900', '1.25', '0.10000000149011612', '-1', '1.50', '1067', '1900-01-01 00:00:00', '1900-01-01', 'é ', 'ab ', 'ab', 'ab      ', '00112233-4455-6677-8899-aabbccddeeff', '1', '2024-10-27 02:30:00+00', '2024-02-01 10:30:00.123456', 'Change', 'CRM', '0B637E5A3F02931393F062E0D50A1D7E'),
  ('1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2024-01-01 00:00:00', 'Insert', 'CRM', 'B1B26B70901A43245B2019B5368E4F24'),
  ('2', '7', '7', '7.00', '1.5000', '1.50', '1.5', '1067', '-7.00', '-1', '2024-02-29 00:00:00', '2024-02-29', '', '', '', '        ', '00000000-0000-0000-0000-000000000000', '0', '2024-03-31 02:30:00+00', '2024-01-01 00:00:00', 'Insert', 'CRM', '931137D722512DA8E655979F8A529096'),
  ('3', '0', '0', '0.00', '0.0000', '0.00', '0', '0', '0.00', '0', '2024-03-31 00:00:00', '2024-03-31', 'a', 'abcde', 'abcde', 'abcde   ', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '1', '2024-01-01 00:00:00+00', '2024-01-01 00:00:00', 'Insert', 'CRM', '0197E4A50368D389D2236E6F67EDE4BE'),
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
  ('a', '3.00', '2024-02-01 10:30:00.123456', '1', '2024-01-10 12:00:00', 'C', '-1', '\xcf44c7dcc3971938812596bf912a60a4'),
  ('b', '6.00', '2024-02-01 10:30:00.123456', '2', '2024-01-11 12:00:00', 'D', '-1', '\xd0281c714db6a543c96a9b558255356d');

INSERT INTO psa.price VALUES
  ('a', '1.00', '2024-01-01 00:00:00', '1', '2023-10-29 00:45:00', 'C', '-1', '\x3355365958b889268543cebd8e006ad8'),
  ('a', '2.00', '2024-01-01 00:00:00', '2', '2023-10-29 01:15:00', 'C', '-1', '\xca54ddaf5971cede2bef25521db45305'),
  ('a', '3.00', '2024-02-01 10:30:00.123456', '1', '2024-01-10 12:00:00', 'C', '-1', '\xcf44c7dcc3971938812596bf912a60a4'),
  ('b', '6.00', '2024-01-01 00:00:00', '3', '2023-12-01 10:00:00', 'C', '-1', '\xd0281c714db6a543c96a9b558255356d'),
  ('b', '6.00', '2024-02-01 10:30:00.123456', '2', '2024-01-11 12:00:00', 'D', '-1', '\xd0281c714db6a543c96a9b558255356d');

INSERT INTO src.sale VALUES
  ('1', 'b', '2024-01-05'),
  ('2', 'b', '2023-12-15');

INSERT INTO psa.sale VALUES
  ('1', 'a', '2023-11-01', '2024-01-01 00:00:00', '1', '2024-01-01 00:00:00', 'C', '-1', '\x23d9fce90fa52ab1c76d482974d189be'),
  ('1', 'b', '2024-01-05', '2024-02-01 10:30:00.123456', '1', '2024-02-01 10:30:00.123456', 'C', '-1', '\x7bbaffa470c7af0ff95707fcc177ece5'),
  ('2', 'b', '2023-12-15', '2024-01-01 00:00:00', '2', '2024-01-01 00:00:00', 'C', '-1', '\x994faac5f02e9a953bf1e10fa468ab6e');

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

DO $qq$
DECLARE definition text := $q$CREATE OR REPLACE VIEW "dlproxy"."psa_current_sale" AS (
  SELECT
    latest."id",
    latest."code",
    latest."sold_on",
    latest."inscription_timestamp",
    latest."inscription_record_id",
    latest."source_timestamp",
    latest."change_data_indicator",
    latest."audit_trail_id",
    latest."checksum"
  FROM (
    SELECT psa."id"
    FROM "psa"."sale" AS psa
    GROUP BY psa."id"
    ORDER BY psa."id"
  ) AS keys
  CROSS JOIN LATERAL (
    SELECT
      psa_2."id",
      psa_2."code",
      psa_2."sold_on",
      psa_2."inscription_timestamp",
      psa_2."inscription_record_id",
      psa_2."source_timestamp",
      psa_2."change_data_indicator",
      psa_2."audit_trail_id",
      psa_2."checksum"
    FROM "psa"."sale" AS psa_2
    WHERE psa_2."id" = keys."id"
    ORDER BY psa_2."inscription_timestamp" DESC, psa_2."inscription_record_id" DESC LIMIT 1
  ) AS latest
  WHERE CASE
      WHEN latest."change_data_indicator" IN ('C', 'I', 'U') OR latest."change_data_indicator" IS NULL THEN 0
      WHEN latest."change_data_indicator" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.sale has the unknown indicator '
        || latest."change_data_indicator"
        || '. Set `indicators:` in the catalog.' AS int)
    END <> 1
)$q$;
BEGIN
  EXECUTE definition;
EXCEPTION WHEN invalid_table_definition OR invalid_function_definition THEN
  DROP VIEW "dlproxy"."psa_current_sale";
  EXECUTE definition;
END
$qq$;

COMMENT ON VIEW "dlproxy"."psa_current_sale" IS 'dlproxy export 12d180200497956e18801a17';
