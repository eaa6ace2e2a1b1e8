{# The number of the cell of a grid, of that many degrees, in which a coordinate falls. #}
{% macro grid_cell(coordinate, degrees=0.05) -%}
    cast(floor({{ coordinate }} / {{ degrees }}) as int64)
{%- endmacro %}


{# A query with each row of `boxes` once for every cell that its box reaches: cell_x, cell_y. #}
{% macro row_per_cell(boxes) -%}
    {% set by_column = row_per_number(boxes, grid_cell('west'), grid_cell('east'), 'cell_x') -%}
    {{ row_per_number('(' ~ by_column ~ ')', grid_cell('south'), grid_cell('north'), 'cell_y') }}
{%- endmacro %}


{% macro boxes_meet(first, second) -%}
    {{ first }}.west <= {{ second }}.east and {{ first }}.east >= {{ second }}.west
    and {{ first }}.south <= {{ second }}.north and {{ first }}.north >= {{ second }}.south
{%- endmacro %}


{#
    Joins two results of `row_per_cell` where their boxes meet. Two boxes may share several cells,
    so the pair is kept only in the cell of the south-west corner of what they share.
#}
{% macro boxes_meet_in_cell(first, second) -%}
    {{ first }}.cell_x = {{ second }}.cell_x and {{ first }}.cell_y = {{ second }}.cell_y
    and {{ boxes_meet(first, second) }}
    and {{ grid_cell('greatest(' ~ first ~ '.west, ' ~ second ~ '.west)') }} - {{ first }}.cell_x = 0
    and {{ grid_cell('greatest(' ~ first ~ '.south, ' ~ second ~ '.south)') }} - {{ first }}.cell_y = 0
{%- endmacro %}
