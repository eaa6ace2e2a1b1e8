- sql: >-
    (select count(*) from unnest([x, x]) as pair
    where {{ may_be_repeated('unnest([x, x]) as pair', 'pair, y') }})
  cases:
    "'cow' as x, cast(null as int64) as y": 2

- sql: (select sum(n) from (select n from unnest([x, 1]) as n {{ preferably_ordered_by('n') }}))
  cases:
    2 as x: 3

- sql: >-
    (select sum(a) * 10 + count(b)
    from (select 1 as a, 5 as b {{ union_by_name() }} select 2 as a)) + x
  cases:
    0 as x: 31

- sql: x + (select sum(n) from {{ as_one_stream('(select 2 as n union all select 1 as n)') }} as given)
  cases:
    2 as x: 5
