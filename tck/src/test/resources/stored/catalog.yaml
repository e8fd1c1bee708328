version: 1
objects:
  typed: {key: [id], source: src.typed, landing: lda.typed, psa: psa.typed}
  typed_vdw: {key: [id], source: src.typed, psa: psa.typed_vdw, checksumRecipe: vdw}
  converted: {key: [id], source: src.converted, psa: psa.converted, checksumRecipe: exact}
  converted_vdw:
    key: [id]
    source: src.converted
    psa: psa.converted_vdw
    checksumRecipe: vdw
    indicators: {insert: Insert, update: Change, delete: Delete}
    constants: {record_source: CRM}
  price:
    key: [code]
    changes: {table: src.price, timestamp: changed_at, sequence: [seq], indicator: op}
    landing: lda.price
    psa: psa.price
  sale:
    key: [id]
    source: src.sale
    psa: psa.sale
    timeline: sold_on
    references:
      price: {columns: [code]}
entities:
  station: {table: dw.station, id: id_station, key: [name]}
  schedule:
    table: dw.schedule
    staging: lda.schedule
    id: id_schedule
    key: [code]
    references:
      station_id: {entity: station, columns: [station]}
views:
  dw.price: PSA_CURRENT(price)
