// The entities with a given text in one of their names.
:param text => 'preference';
:param limit => 30;

MATCH (e:Entity)
WHERE e.anonymous IS NULL
  AND any(a IN e.aliases + [e.name] WHERE toLower(a) CONTAINS toLower($text))
RETURN e.name AS name, e.type AS type, e.papers AS papers, e.id AS id
ORDER BY papers DESC, name, id LIMIT $limit;
