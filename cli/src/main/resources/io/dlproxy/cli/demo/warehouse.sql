DROP TABLE IF EXISTS dlproxy_demo.src_customer;
DROP TABLE IF EXISTS dlproxy_demo.psa_customer;
DROP TABLE IF EXISTS dlproxy_demo.dim_customer;
DROP TABLE IF EXISTS dlproxy_demo.psa_tariff;
DROP TABLE IF EXISTS dlproxy_demo.src_meter_changes;
DROP TABLE IF EXISTS dlproxy_demo.psa_meter;

CREATE TABLE dlproxy_demo.src_customer (customer_id int, name varchar(40), tariff_id int);
CREATE TABLE dlproxy_demo.psa_customer (
  customer_id int NOT NULL, name varchar(40), tariff_id int,
  inscription_timestamp timestamp NOT NULL, change_data_indicator char(1) NOT NULL,
  PRIMARY KEY (customer_id, inscription_timestamp));
CREATE TABLE dlproxy_demo.dim_customer (customer_id int PRIMARY KEY, name varchar(40), is_deleted char(1));
CREATE TABLE dlproxy_demo.psa_tariff (
  tariff_id int NOT NULL, name varchar(40), cents int, valid_from date,
  inscription_timestamp timestamp NOT NULL, change_data_indicator char(1) NOT NULL,
  PRIMARY KEY (tariff_id, inscription_timestamp));
CREATE TABLE dlproxy_demo.src_meter_changes (serial varchar(10), status varchar(20), changed_at timestamp, op char(1));
CREATE TABLE dlproxy_demo.psa_meter (
  serial varchar(10) NOT NULL, status varchar(20), source_timestamp timestamp NOT NULL,
  inscription_timestamp timestamp NOT NULL, change_data_indicator char(1) NOT NULL,
  PRIMARY KEY (serial, source_timestamp, inscription_timestamp));

INSERT INTO dlproxy_demo.psa_customer VALUES
  (1, 'Corner Bakery', 10, '2024-01-01', 'C'),
  (2, 'Harbour Gym', 10, '2024-01-01', 'C'),
  (3, 'Mill Street Books', 20, '2024-01-01', 'C'),
  (4, 'Old Forge', 20, '2024-01-01', 'C'),
  (2, 'Harbour Gym', 20, '2024-03-01', 'C'),
  (4, 'Old Forge', 20, '2024-05-01', 'D');
INSERT INTO dlproxy_demo.src_customer VALUES
  (1, 'CORNER BAKERY', 10), (2, 'Harbour Gym', 20), (5, 'Tram Depot', 10);
INSERT INTO dlproxy_demo.dim_customer VALUES
  (-1, 'Unknown', 'N'), (1, 'Corner Bakery', 'N'), (2, 'Harbour Gym', 'N'), (3, 'Mill Street Books', 'N'), (4, 'Old Forge', 'Y');
INSERT INTO dlproxy_demo.psa_tariff VALUES
  (10, 'Day', 30, '2024-01-01', '2024-01-01', 'C'),
  (20, 'Night', 18, '2024-01-01', '2024-01-01', 'C'),
  (10, 'Day', 43, '2024-04-01', '2024-03-15', 'C'),
  (10, 'Day', 34, '2024-04-01', '2024-04-20', 'C');
INSERT INTO dlproxy_demo.src_meter_changes VALUES
  ('M-1', 'online', '2024-06-01 08:00:00', 'I'),
  ('M-1', 'online', '2024-06-01 09:00:00', 'U'),
  ('M-1', 'offline', '2024-06-02 10:00:00', 'U'),
  ('M-1', 'online', '2024-06-02 10:05:00', 'U'),
  ('M-2', 'online', '2024-06-02 11:00:00', 'D');
