SELECT observer_class, count(DISTINCT observer) AS observers FROM observers GROUP BY observer_class
ORDER BY list_position(['novice', 'intermediate', 'expert'], observer_class)
