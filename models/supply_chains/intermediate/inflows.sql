{{ inflows_from(ref('arrival_scales')) }}
