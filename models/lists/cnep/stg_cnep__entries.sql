{{ portal_sanctions('cnep', other_names=portal_other_names(), fine='valor_da_multa') }}
