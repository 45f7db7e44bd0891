// The methods that most papers use or compare with.
// $named is true for proper names (DPO, Adam), false for general terms (reinforcement learning).
// $year and $venue keep to the papers of one year or venue; 0 and '' are all.
:param named => true;
:param year => 0;
:param venue => '';
:param limit => 20;

MATCH (p:Paper)-[:USES|COMPARES_WITH]->(e:Method)
WHERE e.named = $named AND ($year = 0 OR p.year = $year)
  AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH e, count(p) AS papers
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS method, papers;
