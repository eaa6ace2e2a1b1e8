{{ portal_sanctions('ceaf') }}
