# The words that give a name, a place or a date its meaning: whole words, in any letter case, parted by commas.

# Whether a taxon was there.
negation: >-
  no, not, never, without, none, neither, nor, zero, nothing, isn't, isnt, wasn't, wasnt, weren't, aren't, didn't, didnt,
  don't, dont, haven't, havent, hasn't, hadn't, couldn't, couldnt, can't, cannot, failed to, missed, dipped, yet to,
  instead of, rather than, unlike, lack of, absence of, sin, ningún, ninguna, ninguno, ni, nunca, tampoco, pas, aucun,
  aucune, sans, jamais, kein, keine, keinen, nicht, ohne, geen, niet, zonder, não, sem, nenhum, nenhuma, non, nessun,
  nessuna, senza, 沒, 不是, 並非, 未見, 未發現, 不見, 無, 看不到, 找不到
after_negation: >-
  a, an, the, any, one, single, more, even, yet, see, seen, seeing, find, found, finding, hear, heard, spot, spotted, on,
  record, recorded, manage to, sign of, signs of, trace of, luck with, hay, hemos, he, vi, vimos, visto, es, era, un,
  una, ningún, ninguna, rastro de, de, d, vu, trouvé, une, ein, eine, um, uma, 有, 看到, 見到, 發現, 找到, 拍到, 到, 任何
# What may follow a plain denial, besides a place.
after_denial: >-
  today, tonight, yesterday, this morning, this evening, this week, this year, this spring, this time, last, yet, again,
  here, there, anywhere, all, for, since, either, sadly, unfortunately, and, seen, found, heard, recorded, present, were,
  was, it, them, calling, singing, hoy, ayer, hier, aujourd, heute, vandaag, gesehen, gezien, 了, 的蹤, 和, 跟, 蹤
negation_after: >-
  not seen, not found, not present, not heard, not recorded, not detected, not there, not here, none, nil, absent,
  no sign, no show, no luck, nothing, nowhere, have left, has left, didn't show, did not show, didn't appear,
  did not appear, never showed, never appeared, didn't see, did not see, didn't find, did not find, found none,
  saw none, ausente, ninguno, ninguna, nada, absente, aucun, aucune, nicht gesehen, niet gezien, 沒看到, 沒拍到, 沒找到, 沒等到,
  沒來, 摃龜, 沒有看到, 沒出現, 沒有出現, 不見, 未見, 槓龜, はいなかった, はいません, ではない
false_negation: >-
  not only, not just, no doubt, not bad, not a bad, not far, not often, not every day, no idea, not sure, no filter,
  no flash, no crop, can't believe, couldn't believe, couldn't resist, can't resist, can't beat, can't stop, no words,
  no better, not to love, never tire, can't go wrong, nothing says, no matter, not the best, not my best,
  never get tired, can't get enough, nothing like, nothing beats, nothing but, sin duda, no solo, pas mal, pas loin,
  can't get over, nothing else, nothing special, 出沒, 沒想到, 無意, 是不是, 有沒有, 好久不見, 好久沒, 無人, 無法, 沒多久
but: but, pero, mais, aber, maar, 但, 結果
cross: x, ×
turn: >-
  but, only, just, however, though, although, yet a, instead, except, until, when, because, so, then, and a, and then,
  pero, sino, solo, sólo, mais, juste, seulement, aber, sondern, nur, maar, mas, 但, 只, 而是, 卻
alternative: or, nor, ni, ou, oder, noch, o, vs, 或, 還是
hedge: >-
  maybe, perhaps, possibly, possible, poss, probably, probable, prob, likely, presumably, presumed, putative, i think,
  we think, i believe, i guess, i suspect, i reckon, i assume, thought it, thought this, thought that, thought i,
  thought was, might be, may be, could be, might have, may have, looks like, looked like, look like, sounds like,
  sounded like, seems, appears to be, similar to, resembles, mimic, mimics, mistaken for, tentative, tentatively,
  unconfirmed, suspected, apparently, cf, aff, some kind of, is this, guessing, my guess, merlin heard,
  merlin picked up, rule out, ruled out, rules out, hybrid, not convinced, merlin says, merlin thinks, is it,
  pretty sure, fairly sure, quizá, quizás, tal vez, posible, posiblemente, probablemente, creo, parece, será,
  puede ser, podría ser, peut-être, probablement, sans doute, je pense, je crois, semble, vielleicht, vermutlich,
  wahrscheinlich, wohl, misschien, waarschijnlijk, talvez, acho, forse, 可能, 疑似, 應該, 好像, 似乎, 也許, 大概, 是不是, 是否, 雜交, 看起來像,
  聽說, 據說, 嗎, かな, かも, たぶん
unseen: >-
  hoping, hope to, hoped, wish, want to see, wanted to see, love to see, like to see, looking for, looked for,
  look for, look out for, searching for, searched for, in search of, waiting for, dream, if you see, if you find,
  used to, gone, really want, fingers crossed, espero ver, ojalá, buscando, en busca de, j'espère, j'aimerais,
  à la recherche, 希望, 明天, 想拍, 想看, 尋找
first_person: i, we, i'd, we'd, i'm, we're, would, was, been, still
not_wild: >-
  painting, drawing, sketch, illustration, watercolour, watercolor, linocut, tattoo, sculpture, statue, plush, toy,
  sticker, stickers, mural, logo, costume, crochet, my pet, zoo, captive, aquarium, terrarium, taxidermy, dibujo,
  acuarela, dessin, aquarelle, crocheted, knitted, i drew, i painted, his tank, her tank, vivarium, pet store,
  ai generated, midjourney, aiart, 動物園, 插畫, 標本, 手繪, 明信片, 寵物
# These come straight before a name.
kept: my new, our new, pet, 我養的, 我家的
comparison: >-
  than, like a, like an, as big as, as large as, as small as, size of, confused with, compared to, compared with,
  related to, relative of, cousin of, version of, reminds me of, reminded me of, 很像, 類似
# These put the whole post in doubt.
request: >-
  id?, id please, id pls, id help, help id, help with id, need an id, can anyone, anyone know, can someone, please confirm,
  not sure, unsure, not certain, not positive, not 100, could be wrong, might be wrong, may be wrong, correct me,
  am i right, is that right, what is this, what's this, what species, corrections welcome, no estoy seguro,
  no estoy segura, alguien sabe, pas sûr, pas sûre, à confirmer, nicht sicher, 請問, 不確定, 求解, 求鑑定
talk: >-
  til that, today i learned, did you know, new paper, our paper, new study, new research, preprint, doi:, petition, webinar,
  podcast, press release, report finds, study finds, fun fact, register now, sabías que, saviez vous, 講座, 報名, 研討會, 連署, 你知道嗎

# Whether an everyday word, such as "swift", means the organism.
counted: >-
  a, an, the, this, that, these, our, my, some, one, two, three, four, five, six, few, several, many, of, another, first,
  no, or, male, female, juvenile, juv, adult, young, baby, little, lone, wild, resident, local, singing, friendly,
  beautiful, lovely, gorgeous, stunning, majestic, handsome, tiny, hungry, sleepy, curious, immature, fresh,
  cute, un, una, une, el, le, la, ein, eine, een, um, uma
sighting: >-
  saw, seen, spotted, found, heard, watched, sighting, photographed, ringed, garden, feeder, pond, nest, nesting, singing,
  calling, flying, overhead, perched, feeding, hunting, basking, flock, male, female, juvenile, caterpillar, larva, nymph,
  pup, fledgling, cub, cubs, chick, chicks, calf, fawn, herd, plumage, wings, feathers, prey, roost, foraging, preening,
  soaring, hovering, grazing, nectaring, in flight, flew, flowering, in bloom, in flower, blossom, petals, pollen, larvae,
  bush, branch, reeds, shore, cliffs, dunes, heath, moor, wetland, woodland, forest, backyard, safari, lifer, macro,
  bird, birds, birding, butterfly, butterflies, moth, moths, wildlife, nature, trail cam, lawn, meadow, woods, reserve,
  estuary, marsh, river, hedge, vimos, visto, jardín, jardin, vu, gesehen, garten, gezien
# Common words that first of all mean an organism, so that they need no sign of a sighting.
creature: >-
  fox, foxes, wolf, wolves, lion, lions, tiger, tigers, leopard, cheetah, jaguar, lynx, cougar, moose, elk, deer, reindeer,
  bison, buffalo, elephant, elephants, giraffe, zebra, rhino, hippo, gorilla, camel, kangaroo, koala, panda, beaver,
  rabbit, rabbits, hare, squirrel, squirrels, whale, whales, dolphin, dolphins, eagle, hawk, falcon, owl, owls, crow,
  crows, raven, robin, jay, swan, goose, geese, pigeon, pigeons, sparrow, penguin, penguins, alligator, crocodile, turtle,
  toad, salmon, trout, shark, sharks, octopus, wasp, hornet, oak, birch, beech, cactus
caption: >-
  portrait, closeup, silhouette, reflection, sunrise, sunset, dawn, dusk, backlit, frosty, snowy, misty, soggy, fluffy,
  pair, family, baby, drake, hen, bull, cow, buck, doe, monday, tuesday, wednesday, thursday, friday, saturday, sunday
speech: said, says, told, tells, wrote, writes, asked, asks, thinks, suggests, suggested, identified
idiom: >-
  lion's share, merlin picked up, merlin heard, merlin id, merlin bird id, merlin sound, on merlin, to merlin, used merlin,
  using merlin, v-22 osprey, 麻雀雖小, 打麻雀, 鴛鴦鍋, 鴛鴦火鍋, 鴛鴦奶茶, 八哥犬, 畫眉毛, 杜鵑花
site: 園區, 生態園區, 生態教育園區, 生態展示館, 保護區, 步道, 湖
before_verb: to, don't, dont, not, will, would, can, can't, i, we, you, they, please
object: me, him, her, them, us, you, it, my, your, his, their, our, the, a, an
# Subjects in which the names of animals abound: goods, vehicles, sport, the screen, computing, sailing, writing.
other_topic: >-
  bought, ordered, purchased, for sale, discount, brand, edition, shop, store, backpack, rucksack, bag, tent,
  jacket, boots, shoes, dress, shirt, engine, mpg, chevy, ford, dealership, helicopter, aircraft, railway, league,
  playoffs, inning, innings, championship, stadium, coach, scored, lose, episode, trailer, cinema, netflix, novel,
  rewatching, concert, chess, programming, compiler, ios, developer, wind, gusting, gusts, speed, sailing,
  grammar, punctuation, recipe, for dinner
# These turn one species' name into another's: "sea otter", "fox moth". The first always do so; the second may.
other_kind: sea, snow, mountain, desert, arctic, pygmy, dwarf, false, honey, clouded, prairie, ant
epithet: >-
  river, giant, pied, belted, american, african, asian, australian, indian, japanese, chinese, northern, southern,
  eastern, western, lesser, greater, flying, grey, gray, black, red, yellow, blue, house, marsh, rock, water, ground, tree,
  山, 黑, 白, 紅, 黃, 藍, 綠, 灰, 斑, 頭, 尾, 腹, 嘴
organism: >-
  moth, spider, beetle, fly, bee, wasp, bug, ant, fish, crab, shrimp, snail, slug, snake, lizard, frog, squirrel, cactus,
  orchid, lily, fern, moss, grass, tree, flower, flowers, mushroom, fungus
product: app, news, brand, beer, album, song, film, movie, code, programming, software, airlines, team, fans, tickets
road: >-
  road, rd, street, lane, avenue, ave, drive, way, close, square, inn, pub, arms, hotel, cafe, cottage, house, school,
  university, united, fc
landform: >-
  creek, lake, river, bay, point, island, hill, hills, ridge, valley, falls, park, trail, rock, mountain, beach, cove,
  wood, woods, forest, farm, springs, marsh, county, canyon, pass, peak, pond, gap, national, state park, provincial,
  nature reserve, wildlife refuge, np, nwr, nf, wma
open_genus: sp, spp, species, spec, indet, 屬

# Whether a word is a place, and how far from it the organism was.
place_label: >-
  📍, 📌, 🗺, 🌍, 🌎, 🌏, location, loc, place, where, site, locality, lugar, ubicación, localidad, lieu, ort, 地點, 場所
at: >-
  in, at, from, over, off, on, around, near, nr, outside, en, à, au, sur, bei, bij, em, cerca de, près de, perto de,
  vicino a, north of, south of, east of, west of, n of, s of, e of, w of, went to, visit to, 在, 於, 到, 去
at_after: で, にて, 的, 拍, 市, 縣, 區, 鄉, 鎮, 에서
near: >-
  near, nr, around, outside, off, close to, north of, south of, east of, west of, cerca de, près de, perto de, vicino a,
  bei, bij, n of, s of, e of, w of
particle: de, del, de la, de los, de las, do, da, dos, du, des, di, of, van, von
part_of_town: north, south, east, west, central, downtown, greater, near, city, town, centre, center, harbour, harbor
elsewhere: >-
  by, thanks, thanks to, with, credit, ©, 📷, 📸, mr, mrs, dr, por, par, i'm from, i am from, i live in, back home in,
  unlike in, not in, not at, 從, 離開
# Alone, the name of one of these towns means its county.
county: 宜蘭, 花蓮, 台東, 屏東, 南投, 嘉義, 彰化, 苗栗, 新竹, 桃園
camera: canon, nikon, sony, olympus, leica, pentax, sigma, tamron, fuji, fujifilm, lumix, kodak, ilford, samsung, nokia

# When.
since: since, until, till, next, desde, hasta, depuis, seit, sinds
during: >-
  in, on, last, this, from, taken, early, late, mid, spring, summer, autumn, fall, winter, spring of,
  summer of, autumn of, fall of, winter of, en, el, em, im, am, le
# A date after one of these, in its sentence, is still to come.
future: will, i'll, we'll, going to, gonna, planning, can't wait, ends, deadline, join us, join me, upcoming, 預計, 即將
# "Today's photo" is the day of the post, not of the photo.
feature: s photo, s picture, s pic, s image, s bird, s post, s theme, s entry, s offering, s bug, s frog, s moth
earlier: >-
  throwback, tbt, archive, archives, flashback, ago, old photo, old picture, old shot, a while back, last spring,
  last summer, last autumn, last fall, last winter, the other day, recently, weekend, memories, de archivo, hace,
  souvenir, archiv, 舊照, 庫存, 之前, 前幾天
# German "hier" is not French "hier".
german: ein, eine, einen, der, die, das, und, ich, ist, im, een, het
