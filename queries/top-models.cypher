// The models that most papers use or compare with.
// $named is true for proper names (GPT-4, CLIP), false for general terms (diffusion model).
// $year keeps to the papers of one year; 0 is every year.
:param named => true;
:param year => 0;
:param limit => 20;

MATCH (p:Paper)-[:USES|COMPARES_WITH]->(e:Model)
WHERE e.named = $named AND ($year = 0 OR p.year = $year)
WITH e, count(p) AS papers
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS model, papers;
