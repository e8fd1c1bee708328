-- A power company stages its customers, tariffs and meters. This catalog is all that dlproxy is told:
--
-- {catalog}

-- == PSA_CURRENT ==
-- The persistent staging area (PSA) keeps every row that ever arrived. C is a change and D a delete.
SELECT * FROM dlproxy_demo.psa_customer ORDER BY customer_id, inscription_timestamp

-- Each key's latest row, unless that is a delete:
SELECT * FROM PSA_CURRENT(customer) ORDER BY customer_id

-- == LDA_DELTA ==
-- Today's full extract:
SELECT * FROM dlproxy_demo.src_customer ORDER BY customer_id

-- Against the PSA, 1 changed (if only in letter case), 3 is gone and 5 is new:
SELECT * FROM LDA_DELTA(customer) ORDER BY customer_id

-- == LDA_CONDENSED ==
-- A change feed that repeats itself, and deletes a meter that never existed:
SELECT * FROM dlproxy_demo.src_meter_changes ORDER BY serial, changed_at

-- Only the rows that change something:
SELECT * FROM LDA_CONDENSED(meter) ORDER BY serial, source_timestamp

-- Looking only at each day's last row, the short outage is no change either:
SELECT * FROM LDA_CONDENSED(meter, 'day') ORDER BY serial, source_timestamp

-- == PSA_HISTORY ==
-- Tariffs have a timeline of their own, valid_from. April's price arrived mistyped, and was corrected later.
SELECT * FROM dlproxy_demo.psa_tariff ORDER BY tariff_id, inscription_timestamp

-- The correction replaces what it corrects:
SELECT tariff_id, name, cents, timeline_from, timeline_to
FROM PSA_HISTORY(tariff) ORDER BY tariff_id, timeline_from

-- == PSA_AS_OF ==
-- The prices of 10 April:
SELECT tariff_id, name, cents FROM PSA_AS_OF(tariff, '2024-04-10') ORDER BY tariff_id

-- And as they were known on that day, which explains the invoices that went out:
SELECT tariff_id, name, cents FROM PSA_AS_OF(tariff, '2024-04-10', '2024-04-10') ORDER BY tariff_id

-- == PSA_JOINED ==
-- Both histories as one. April's price gives customer 1 a new row, but not customer 2, who had left that tariff.
SELECT customer_id, name, tariff_name, tariff_cents, change_data_indicator, timeline_from, timeline_to
FROM PSA_JOINED(customer) ORDER BY customer_id, timeline_from

-- == PSA_JOINED_AS_OF ==
-- The joined state on one day:
SELECT * FROM PSA_JOINED_AS_OF(customer, '2024-02-15') ORDER BY customer_id

-- == DELETED_KEYS ==
-- A warehouse table, with a placeholder row that the catalog says to keep:
SELECT * FROM dlproxy_demo.dim_customer ORDER BY customer_id

-- Its live keys that are no longer in the extract:
SELECT * FROM DELETED_KEYS(customer)

-- == Plain names ==
-- For tools that want a table's name, patterns are views too, and all of them mix with any other SQL:
SELECT change_data_indicator, COUNT(*) AS keys
FROM dlproxy.lda_delta_customer GROUP BY change_data_indicator ORDER BY change_data_indicator

-- == LOAD ==
-- A load appends the delta to the PSA, all or nothing. Its timestamp comes from the database's clock, or from at:
CALL dlproxy.LOAD(customer, at => '2024-06-01')

-- On the second day, customer 5 moves to the night tariff and customer 2 leaves.
UPDATE dlproxy_demo.src_customer SET tariff_id = 20 WHERE customer_id = 5

DELETE FROM dlproxy_demo.src_customer WHERE customer_id = 2

CALL dlproxy.LOAD(customer, at => '2024-06-02')

-- On the third day, customer 2 is back.
INSERT INTO dlproxy_demo.src_customer VALUES (2, 'Harbour Gym', 10)

CALL dlproxy.LOAD(customer, at => '2024-06-03')

-- A rerun adds nothing:
CALL dlproxy.LOAD(customer)

-- The history that results:
SELECT customer_id, name, tariff_name, change_data_indicator, timeline_from, timeline_to
FROM PSA_JOINED(customer) WHERE timeline_to > '2024-06-01' ORDER BY customer_id, timeline_from

-- == MARK_DELETED ==
-- The warehouse row of the key that left is flagged:
CALL dlproxy.MARK_DELETED(customer)

SELECT * FROM dlproxy_demo.dim_customer ORDER BY customer_id

-- == evolve ==
-- In July, the source gains a column.
ALTER TABLE dlproxy_demo.src_customer ADD email varchar(40)

UPDATE dlproxy_demo.src_customer SET email = 'desk@gym.example' WHERE customer_id = 2

-- With evolve: true, the load adds it to the PSA. It is a change only for the customer who has a value in it:
CALL dlproxy.LOAD(customer, at => '2024-07-01')

SELECT * FROM PSA_CURRENT(customer) ORDER BY customer_id

-- == UNDO_LOAD ==
-- A week later, a bad extract has every name cut short, and is loaded.
UPDATE dlproxy_demo.src_customer SET name = LEFT(name, 4)

CALL dlproxy.LOAD(customer, at => '2024-07-08')

SELECT * FROM PSA_CURRENT(customer) ORDER BY customer_id

-- A correct extract would leave those names in the history. An undo takes the load back:
CALL dlproxy.UNDO_LOAD(customer)

SELECT * FROM PSA_CURRENT(customer) ORDER BY customer_id

-- The source is mended too, and the next load finds no change.
UPDATE dlproxy_demo.src_customer
SET name = CASE customer_id WHEN 1 THEN 'CORNER BAKERY' WHEN 2 THEN 'Harbour Gym' ELSE 'Tram Depot' END

CALL dlproxy.LOAD(customer, at => '2024-07-09')

-- == ERASE ==
-- The owner of Mill Street Books, customer 3, asks to be erased. Two rows in the PSA and one in the warehouse go:
CALL dlproxy.ERASE(customer, 3)

SELECT customer_id FROM dlproxy_demo.psa_customer
UNION SELECT customer_id FROM dlproxy_demo.dim_customer ORDER BY customer_id

-- == The load log ==
-- An auditor asks what happened in July. The log also has each run's times and login, and never says who was erased:
SELECT "procedure", status, new_rows, changed_rows, deleted_rows FROM dlproxy.load_log
WHERE object = 'customer'
  AND load_id >= (SELECT MAX(load_id) FROM dlproxy.load_log WHERE inscription_timestamp = '2024-07-01')
ORDER BY load_id

-- To go on by yourself, keep the warehouse and its catalog:
-- ./dlproxy demo --url jdbc:duckdb:demo.db --catalog demo.yaml
-- ./dlproxy explain --url jdbc:duckdb:demo.db --catalog demo.yaml "SELECT * FROM LDA_DELTA(customer)"
