// The named models that the papers on a method, task or topic run.
// $name names a Method, Task or Topic; its versions count too.
// The paper and the sentence are the surest example.
:param name => 'DPO';
:param limit => 20;

MATCH (asked)
WHERE (asked:Method OR asked:Task OR asked:Topic) AND (asked.id = $name
  OR any(a IN coalesce(asked.aliases, []) + [asked.name] WHERE toLower(a) = toLower($name)))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF|PART_OF*0..]-(version)
MATCH (version)<-[:PROPOSES|USES|ADDRESSES|IN_TOPIC]-(p:Paper)-[r]->(e:Model)
WHERE e.named AND (type(r) = 'USES'
  OR EXISTS { MATCH (version)-[run:APPLIED_TO]->(e) WHERE run.paper = p.id })
WITH e, p, r ORDER BY r.confidence DESC, coalesce(p.year, 0) DESC, p.id
WITH e, count(DISTINCT p) AS papers, collect(p)[0] AS p, collect(r)[0] AS best
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS model, papers, p.name AS paper, p.year AS year, p.id AS paper_id,
       best.evidence AS evidence, best.confidence AS confidence;
