{{ portal_sanctions('ceis', other_names=portal_other_names()) }}
