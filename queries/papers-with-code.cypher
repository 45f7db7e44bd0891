// The papers whose abstract links to code.
// $text keeps to the papers whose title or abstract holds it, in any case.
:param text => '';
:param limit => 50;

MATCH (p:Paper)
WHERE p.code IS NOT NULL AND toLower(p.name + ' ' + p.abstract) CONTAINS toLower($text)
WITH p ORDER BY coalesce(p.year, 0) DESC, p.name, p.id LIMIT $limit
RETURN p.name AS paper, p.year AS year, p.id AS paper_id, p.code AS code;
