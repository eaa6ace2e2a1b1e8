{#
    A shape is WKB on DuckDB, where Porteira's dbt plugin lends these functions, and a GEOGRAPHY on
    BigQuery. Its edges are straight in longitude and latitude.
#}
{% macro shape_from_wkb(wkb) -%}
    {{ by_dialect(wkb, 'st_geogfromwkb(' ~ wkb ~ ', planar => true, make_valid => true)') }}
{%- endmacro %}


{% macro shape_wkb(shape) -%}
    {{ by_dialect(shape, 'st_asbinary(' ~ shape ~ ')') }}
{%- endmacro %}


{# On the ellipsoid. BigQuery measures on a sphere, which is 0.4% too large near the equator. #}
{% macro shape_hectares(shape) -%}
    {% if target.type == 'bigquery' -%}
        (st_area({{ shape }}) / 10000 * 0.995530 / pow(
            1 - 0.00669438 * pow(sin(st_y(st_centroid({{ shape }})) * acos(-1) / 180), 2), 2
        ))
    {%- else -%}
        shape_hectares({{ shape }})
    {%- endif %}
{%- endmacro %}


{# An aggregate: the union of the shapes. #}
{% macro merged_shape(shape) -%}
    {{ by_dialect('shape_union(list_sort(list(' ~ shape ~ ')))', 'st_union_agg(' ~ shape ~ ')') }}
{%- endmacro %}


{# The land that two shapes share. Null when there is none. #}
{% macro shape_intersection(first, second) -%}
    ({{ measured_intersection(first, second) }}).shape
{%- endmacro %}


{# A struct of shape, shape_hectares, west, south, east, north and mean_width, in metres. #}
{% macro measured_shape(shape) -%}
    {% if target.type == 'bigquery' -%}
        (
            select as struct
                outline as shape,
                {{ shape_hectares('outline') }} as shape_hectares,
                st_boundingbox(outline).xmin as west,
                st_boundingbox(outline).ymin as south,
                st_boundingbox(outline).xmax as east,
                st_boundingbox(outline).ymax as north,
                safe_divide(2 * st_area(outline), st_perimeter(outline)) as mean_width
            from unnest([{{ shape }}]) as outline
            where not st_isempty(outline)
        )
    {%- else -%}
        measured_shape({{ shape }})
    {%- endif %}
{%- endmacro %}


{% macro measured_intersection(first, second) -%}
    {% set both = first ~ ', ' ~ second -%}
    {{ by_dialect(
        'measured_intersection(' ~ both ~ ')',
        measured_shape('st_union(st_dump(st_intersection(' ~ both ~ '), 2))')
    ) }}
{%- endmacro %}


{# A struct of what landing gives a file's shape (see `shape_column_types`), from WKT. #}
{% macro landed_shape_from_wkt(text) -%}
    {% if target.type == 'bigquery' -%}
        {% set bare = regexp_replace_all(text, '(?i)^\\s*SRID=[0-9]+;', '') -%}
        {% set parsed = 'safe.st_geogfromtext(' ~ bare ~ ', planar => true, make_valid => true)' -%}
        (
            select as struct
                if(is_inside, st_asbinary(found.shape), null) as shape,
                found.shape_hectares,
                {% for side in ['west', 'south', 'east', 'north'] -%}
                    if(is_inside, found.{{ side }}, null) as {{ side }},
                {% endfor -%}
                is_inside and safe.st_geogfromtext({{ bare }}, planar => true) is null
                    as was_repaired,
                case
                    when found.shape is null then 'no shape'
                    when not is_inside then 'outside Brazil'
                end as shape_fault
            from unnest([struct(
                {{ measured_shape('st_union(st_dump(' ~ parsed ~ ', 2))') }} as found
            )])
            cross join unnest([coalesce(
                found.west >= -74.6 and found.east <= -25
                and found.south >= -36.5 and found.north <= 7.6,
                false
            )]) as is_inside
        )
    {%- else -%}
        shape_from_wkt({{ text }})
    {%- endif %}
{%- endmacro %}


{# Whether a shape has so many vertices that `shape_tiles` should cut it. #}
{% macro is_large_shape(shape) -%}
    {{ by_dialect('octet_length(' ~ shape ~ ') > 16000', 'false') }}
{%- endmacro %}


{# An array of pieces that make up the shape, each a struct of its shape and its box. #}
{% macro shape_tiles(shape) -%}
    {{ by_dialect('shape_tiles(' ~ shape ~ ')', '[' ~ measured_shape(shape) ~ ']') }}
{%- endmacro %}


{# Whether two shapes overlap or touch. #}
{% macro shapes_meet(first, second) -%}
    {{ by_dialect('shapes_meet', 'st_intersects') }}({{ first }}, {{ second }})
{%- endmacro %}


{% macro shapes_share_land(first, second) -%}
    {% set both = '(' ~ first ~ ', ' ~ second ~ ')' -%}
    {{ by_dialect(
        'shapes_share_land' ~ both, '(st_intersects' ~ both ~ ' and not st_touches' ~ both ~ ')'
    ) }}
{%- endmacro %}


{# Whether no circle of that diameter fits in the shape. #}
{% macro shape_is_narrower(shape, metres) -%}
    {{ by_dialect(
        'shape_is_narrower(' ~ shape ~ ', ' ~ metres ~ ')',
        'st_isempty(st_buffer(' ~ shape ~ ', -' ~ metres ~ ' / 2))'
    ) }}
{%- endmacro %}


{# A struct of the longitude and latitude of a point in the shape. #}
{% macro shape_inner_point(shape) -%}
    {% set point = 'st_closestpoint(' ~ shape ~ ', st_centroid(' ~ shape ~ '))' -%}
    {{ by_dialect(
        'shape_inner_point(' ~ shape ~ ')',
        'struct(st_x(' ~ point ~ ') as longitude, st_y(' ~ point ~ ') as latitude)'
    ) }}
{%- endmacro %}
