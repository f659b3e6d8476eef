"""Tell a tag that a mail talks about (<br>タグを直す) from one that marks it up."""

# No line begins with a particle, so a tag that one follows is a word of its sentence.
SPOKEN_OF = (
    r"[ 　]?(?:タグ|要素|属性|トークン|など|とい[うっ]|を|が(?!ん)|の(?![ちんど])|から(?![ぁ-ん])"
    r"|[にはでとやも](?![ぁ-えか-こさ-ん])|[にでと]は[なあ]|には|[、，」』]|`(?!`))"
)
