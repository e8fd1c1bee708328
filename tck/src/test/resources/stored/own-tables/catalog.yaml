version: 1
objects:
  item: {source: src.item, landing: lda.item, psa: psa.item}
  price: {key: [id], changes: {table: src.price, timestamp: changed, sequence: [seq], indicator: op}, psa: psa.price}
