## Tables that the daily deal or a club night has opened

concealed-standing = deal { $number } of { $of }
concealed = Others get the same cards, so play shows only in the players’ hands.
concealed-over = The result stays hidden until everyone has played these cards.
refused-arranged-table = That cannot be done at a table of a club night or a daily deal.
refused-withheld = Others are still to play these cards. Until they have, you can only see your own replay and review, in private.
