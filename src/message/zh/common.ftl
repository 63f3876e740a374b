rate = { $size }/s
list-and-more = { $names } 及另外 { $more } 个
duration-seconds = { $seconds } 秒
duration-minutes = { $minutes } 分钟
duration-hours = { $hours } 小时 { $minutes } 分钟
duration-days = { $days } 天 { $hours } 小时
