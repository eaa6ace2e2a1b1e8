- sql: >-
    (select count(*) from unnest([x, x]) as pair
    where {{ may_be_repeated('unnest([x, x]) as pair', 'pair, y') }})
  cases:
    "'cow' as x, cast(null as int64) as y": 2

- sql: (select sum(n) from (select n from unnest([x, 1]) as n {{ preferably_ordered_by('n') }}))
  cases:
    2 as x: 3
